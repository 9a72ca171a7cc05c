//! Properties: nothing panics, and the lines that the program writes read back.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

use super::names::AWKWARD;
use super::*;
use tallymark::campaign::{HeroId, Recipient, Talent};
use tallymark::rules::Currency;

const TALK: &str = "arn bera éowyn of all note awe song heart fail great sup pass by damage spell hours buy learn \
    has absent here deed and , \" guard 3 party xp sp + - +5 4d 0d";

fn talk(length: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    let word = prop_oneof![
        6 => select(TALK.split(' ').collect_vec()).prop_map(String::from),
        2 => "[+-]?[0-9]{1,2}",
        1 => ".{0,6}",
    ];
    proptest::collection::vec(word, length).prop_map(|words| words.join(" "))
}

fn awkward_table() -> impl Strategy<Value = Campaign> {
    (subsequence(AWKWARD.to_vec(), 1..8), talk(1..4)).prop_map(|(names, extra)| {
        let mut editor = Editor::new(table(Method::Tft, &names));
        // An empty or repeated name is refused, which leaves a table that is just as good.
        let _ = editor.apply(Edit::AddHero(extra.parse().unwrap()), Moment::now());
        editor.campaign().clone()
    })
}

const PREDICATES: [&str; 10] = [
    "song fail",
    "awe great supported",
    "3 5",
    "3 5 pass",
    "pass",
    "fail 4d",
    "by 3",
    "damage 3",
    "+1 sp",
    "buy song",
];

fn event_of(line: &str, campaign: &Campaign) -> Event {
    match parse(line, campaign, HERE) {
        Ok(Parsed { edit: Edit::Record { event, .. }, .. }) => event,
        other => unreachable!("{line}: {other:?}"),
    }
}

fn quoted(campaign: &Campaign, hero: HeroId) -> String {
    let doubled = |name: String, quote| name.replace(quote, &format!("{quote}{quote}"));
    format!("\"{}\"", "\"“”„".chars().fold(campaign.name_of(hero).into(), doubled))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_text_panics_or_damages_the_campaign(
        lines in proptest::collection::vec(prop_oneof![
            3 => ("(arn |all |arn \\+5 xp |arn has |)", talk(0..5)).prop_map(|(head, rest)| head + &rest),
            1 => any::<String>(),
        ], 10),
    ) {
        let campaign = usual(Method::Tft);
        for line in lines {
            complete(&line, &campaign, HERE);
            let Ok(parsed) = parse(&line, &campaign, HERE) else { continue };
            let mut editor = Editor::new(campaign.clone());
            if editor.apply(parsed.edit, Moment::now()).is_ok() {
                prop_assert_eq!(editor.campaign().validate(), Ok(()));
            } else {
                prop_assert_eq!(editor.campaign(), &campaign);
            }
        }
    }

    #[test]
    fn every_entry_can_be_typed_again(campaign in awkward_table(), seat: Index, text in talk(1..5)) {
        let hero = seat.get(&campaign.heroes).id;
        let mut events = PREDICATES.map(|predicate| event_of(&format!("{} {predicate}", quoted(&campaign, hero)), &campaign)).to_vec();
        let plain = usual(Method::Tft);
        events.extend(["song fail", "song fail supported", "song supported", "deed 3", "all hours 3"].map(|line| event_of(line, &plain)));
        for to in [Recipient::Hero(hero), Recipient::All] {
            events.push(Event::Grant { to, amount: 5.try_into().unwrap(), currency: Currency::XP, reason: text.parse().unwrap() });
        }
        if !tallymark::text::clean(&text).is_empty() {
            events.push(Event::purchase(hero, Talent::How(text.parse().unwrap()), 1.try_into().unwrap()));
            events.push(Event::Note(text.parse().unwrap()));
        }
        for event in events {
            let line = retype(&event, &campaign, HERE).unwrap();
            prop_assert_eq!(parse(&line, &campaign, HERE).map(|parsed| parsed.edit), Ok(HERE.edit(event)), "{}", line);
        }
    }

    #[test]
    fn a_completed_name_means_its_hero(campaign in awkward_table(), seat: Index, cut: Index, opening in "\"?") {
        let name = &seat.get(&campaign.heroes).name;
        let typed = opening + &String::from_iter(name.chars().take(1 + cut.index(name.chars().count())));
        let line = complete(&typed, &campaign, HERE).unwrap_or_default();
        // "all 5 xp" completes as a grant to everyone, even if that is also a hero's name.
        let first = line.split([' ', ',']).next().unwrap_or_default().trim_end_matches([':', ';', '.']);
        let opens_with_keyword = completions(first, &campaign_of(Options::default(), &[]), HERE).1.contains(&tallymark::text::fold(first));
        let is_named = |hero: &&tallymark::campaign::Hero| {
            line == format!("{} ", quoted(&campaign, hero.id))
                || line == format!("{} ", hero.name) && !opens_with_keyword
        };
        if let Some(hero) = campaign.heroes.iter().find(is_named) {
            for predicate in PREDICATES {
                let meant = event_of(&format!("{} {predicate}", quoted(&campaign, hero.id)), &campaign);
                prop_assert_eq!(event_of(&format!("{line}{predicate}"), &campaign), meant, "{}{}", line, predicate);
            }
        }
    }
}
