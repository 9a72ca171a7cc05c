//! Reads a campaign together with whatever a sync tool has set aside or overwritten.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::campaign::{Campaign, Moment};
use crate::merge::{self, Report, Version};
use crate::store::disk;
use crate::store::format::{FORMAT, decode_with_format};
use crate::store::{StoreError, decode, display_path, load_version};

#[derive(Debug)]
pub struct Gathered {
    pub campaign: Campaign,
    /// What the file itself holds, and in which format.
    pub bytes: Vec<u8>,
    pub format: u32,
    /// Whether the campaign has anything that the file lacks.
    pub is_unsaved: bool,
    /// What came in, for the GM.
    pub news: Vec<String>,
    /// The files that belong in the backups once the campaign is saved.
    pub taken: Vec<PathBuf>,
}

impl Gathered {
    /// The file, with the version that this laptop last saved in `own`. It writes nothing.
    pub fn with_own_copy(path: &Path, own: Option<&Path>) -> Result<Self, StoreError> {
        let bytes = disk::read(path)?;
        let own = own.and_then(|path| {
            let saved = disk::read_bytes(path).ok().filter(|saved| *saved != bytes)?;
            Some((path, decode(&saved, path).ok()?))
        });
        let is_emptied = bytes.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
        let (version, format) = match &own {
            Some((_, own)) if is_emptied => (own.clone().into(), FORMAT),
            _ => decode_with_format(&bytes, path)?,
        };
        let (is_unsaved, campaign) = (is_emptied, version.campaign.clone());
        let mut gathered =
            Self { campaign, bytes, format, is_unsaved, news: Vec::new(), taken: Vec::new() };
        match own.map(|(path, own)| (path, merge::receive(&own, &version, Moment::now()))) {
            Some(_) if is_emptied => gathered.news.push(
                "The file was empty, so this is the version that was last saved here.".into(),
            ),
            Some((_, Ok(reception))) => gathered
                .take(reception.campaign, "The file lacked some of what was last saved here"),
            Some((path, Err(_))) => gathered.taken.push(path.into()),
            None => {}
        }
        Ok(gathered)
    }

    /// The same, with every conflict copy that lies beside it.
    pub fn everything(path: &Path, own: Option<&Path>) -> Result<Self, StoreError> {
        let mut gathered = Self::with_own_copy(path, own)?;
        for copy in conflict_copies(&disk::resolve(path)?) {
            let Some(version) = read_copy(&copy, &gathered.campaign) else { continue };
            let name = display_path(Path::new(copy.file_name().unwrap_or_default()));
            match merge::receive(&gathered.campaign, &version, Moment::now()) {
                Ok(reception) => {
                    gathered.take(reception.campaign, &format!("Took in {name}"));
                    gathered.taken.push(copy);
                }
                Err(cause) => gathered.news.push(format!("{name} was left out: {cause}.")),
            }
        }
        Ok(gathered)
    }

    fn take(&mut self, campaign: Campaign, lead: &str) {
        if !campaign.is_same_as(&self.campaign) {
            self.news.extend(Report::of(&self.campaign, &campaign).in_brief(lead));
            (self.campaign, self.is_unsaved) = (campaign, true);
        }
    }
}

/// Whether a file is named as a sync tool would name its conflict copy of a campaign.
pub fn is_named_as_conflict(file: &Path, campaign: &Path) -> bool {
    let [name, stem] = [file.file_name(), campaign.file_stem()]
        .map(|name| name.unwrap_or_default().to_string_lossy());
    let is_alike = file.extension() == campaign.extension() || campaign.extension().is_none();
    is_alike
        && name.strip_prefix(&*stem).is_some_and(|rest| rest.to_lowercase().contains("conflict"))
}

pub fn conflict_copies(campaign: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(disk::folder_of(campaign)).into_iter().flatten().flatten();
    let paths = files.map(|file| file.path());
    paths.filter(|file| is_named_as_conflict(file, campaign)).sorted().collect()
}

/// What a file holds, if that is a copy of this campaign.
pub fn read_copy(path: &Path, campaign: &Campaign) -> Option<Version> {
    let version = load_version(path).ok()?;
    merge::is_one_campaign(campaign, &version.campaign).then_some(version)
}
