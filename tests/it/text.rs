//! Cleaning, limiting and comparing users' text.

use tallymark::text::{Name, clean, fold, transliterate};

#[test]
fn cleaning_keeps_words_and_drops_what_steers_a_terminal() {
    assert_eq!(clean(" Arn\t\x1b[31m \u{202e}the\r\nBold \x07 "), "Arn [31m the Bold");
    assert_eq!(clean("灰色🧙\u{200d}♀️"), "灰色🧙\u{200d}♀️");
}

#[test]
fn folding_ignores_case_and_accents_however_they_are_composed() {
    assert_eq!(fold("ÉOWYN  of Rohan"), "eowyn of rohan");
    assert_eq!(fold("E\u{301}owyn"), "eowyn");
    assert_eq!(fold("ГЛОИН"), fold("глоин"));
    assert!(!fold("灰色🧙").contains(' '));
}

#[test]
fn folding_keeps_different_letters_apart() {
    for (one, other) in [("剑", "箭"), ("Глоин", "Gloin"), ("ガ", "カ"), ("й", "и")] {
        assert!(!fold(one).starts_with(&fold(other)), "{one} {other}");
    }
    assert_eq!(fold("カ\u{3099}"), fold("ガ"));
    assert_eq!(fold("ΟΔΥΣΣΕΥΣ"), fold("Οδυσσεύς"));
}

#[test]
fn latin_letters_digits_and_punctuation_fold_to_ascii() {
    assert_eq!(fold("Søren Łukasz Þór O’Neil −５"), "soren lukasz thor o'neil -5");
    assert_eq!(transliterate("Глоин Søren"), "gloin soren");
}

#[test]
fn the_limit_counts_characters() {
    assert!("é".repeat(80).parse::<Name>().is_ok());
    let error = "é".repeat(81).parse::<Name>().unwrap_err();
    assert_eq!(error.to_string(), "the text is longer than 80 characters");
}
