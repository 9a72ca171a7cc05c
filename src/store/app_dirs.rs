//! The user's data and config folders, and the campaigns known there.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use etcetera::{AppStrategy, AppStrategyArgs};
use itertools::Itertools;
use serde::de::DeserializeOwned;

use crate::campaign::Campaign;
use crate::store::disk;
use crate::store::file::gather::{is_named_as_conflict, read_copy};
use crate::store::{Opened, SaveFile, StoreError, create, load, read_ron, to_ron};
use crate::text::{Name, clean, fold, transliterate};

/// A campaign that was opened before, or is in the data folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownCampaign {
    pub name: Name,
    /// The open session's number.
    pub session: i64,
    pub path: PathBuf,
}

impl KnownCampaign {
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        let campaign = load(path)?;
        Ok(Self { session: campaign.open_number(), name: campaign.name, path: path.into() })
    }
}

impl fmt::Display for KnownCampaign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, session {}", self.name, self.session)
    }
}

/// The user's own folders: where new campaigns go, which are known, and the config.
#[derive(Debug, Clone)]
pub struct AppDirs {
    data: PathBuf,
    config: PathBuf,
}

impl AppDirs {
    pub fn of_user() -> Result<Self, StoreError> {
        let app = AppStrategyArgs { app_name: "tallymark".into(), ..AppStrategyArgs::default() };
        let folders = etcetera::choose_app_strategy(app).map_err(|_| StoreError::NoHome)?;
        Ok(Self { data: folders.data_dir(), config: folders.config_dir() })
    }

    pub fn config_file(&self) -> PathBuf {
        self.config.join("config.ron")
    }

    /// The defaults, if the file is missing or holds nothing but comments.
    pub fn config<T: DeserializeOwned + Default>(&self) -> Result<T, StoreError> {
        let path = self.config_file();
        let bytes = if path.exists() { disk::read(&path)? } else { Vec::new() };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        // A value can follow the text only if the text holds none of its own.
        let is_blank = ron::from_str::<()>(&format!("{text}\n()")).is_ok();
        if is_blank { Ok(T::default()) } else { read_ron(&path) }
    }

    fn campaigns_folder(&self) -> PathBuf {
        self.data.join("campaigns")
    }

    fn recent_file(&self) -> PathBuf {
        self.data.join("recent.ron")
    }

    /// Where this laptop keeps the version of a campaign that it last saved, out of any sync tool's reach.
    pub fn own_copy(&self, campaign: &Path) -> PathBuf {
        let path = disk::resolve(campaign).unwrap_or_else(|_| campaign.into());
        self.data
            .join("last-saved")
            .join(format!("{:08x}.ron", crc32fast::hash(path.as_os_str().as_encoded_bytes())))
    }

    pub fn open(&self, campaign: &Path) -> Result<Opened, StoreError> {
        SaveFile::open(campaign, Some(self.own_copy(campaign)))
    }

    /// Like [`Self::open`], without asking for the right to write.
    pub fn read(&self, campaign: &Path) -> Result<Opened, StoreError> {
        Opened::read_only(campaign, Some(self.own_copy(campaign)))
    }

    /// The list only saves typing, so a lost one starts afresh.
    fn recent(&self) -> Vec<PathBuf> {
        read_ron(&self.recent_file()).unwrap_or_default()
    }

    /// Every campaign that was opened or is in the data folder, the last used first.
    pub fn known(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.campaigns_folder()).into_iter().flatten().flatten();
        let files = files
            .map(|file| file.path())
            .filter(|path| path.extension().is_some_and(|ext| ext == "ron"));
        let files = files.filter_map(|path| disk::resolve(&path).ok()).sorted().collect_vec();
        let is_copy_of = |file: &Path, other: &Path| {
            is_named_as_conflict(file, other)
                && load(other).is_ok_and(|campaign| read_copy(file, &campaign).is_some())
        };
        let files =
            files.iter().filter(|file| !files.iter().any(|other| is_copy_of(file, other))).cloned();
        self.recent().into_iter().chain(files).unique().collect()
    }

    /// The known campaigns that can be read, the last used first. This loads each of them.
    pub fn campaigns(&self) -> Vec<KnownCampaign> {
        self.known().iter().filter_map(|path| KnownCampaign::read(path).ok()).collect()
    }

    /// The file that a user means: an existing one, or else that of the campaign with this name.
    pub fn find(&self, file_or_name: &Path) -> Result<Option<PathBuf>, StoreError> {
        if file_or_name.is_file() {
            return Ok(Some(file_or_name.into()));
        }
        let name = clean(&file_or_name.to_string_lossy());
        let folded = fold(&name);
        let named = self.campaigns().into_iter().filter(|known| fold(&known.name) == folded);
        let paths = named.map(|known| known.path);
        paths.at_most_one().map_err(|paths| StoreError::SharedName { name, paths: paths.collect() })
    }

    pub fn last_used(&self) -> Option<PathBuf> {
        self.recent().into_iter().next().or_else(|| self.known().into_iter().next())
    }

    /// Makes a campaign the last used. Failing to is no reason not to play.
    pub fn remember(&self, campaign: &Path) {
        let recent = self.recent();
        let Some(path) = disk::resolve(campaign).ok().filter(|path| recent.first() != Some(path))
        else {
            return;
        };
        let recent = [path].into_iter().chain(recent).unique().collect_vec();
        let _ =
            to_ron(&recent).map(|text| disk::write_private(&self.recent_file(), text.as_bytes()));
    }

    /// A free path in the data folder, named after the campaign.
    pub fn path_for(&self, name: &str) -> PathBuf {
        let ascii = transliterate(name);
        let mut words =
            ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.join("-").chars().take(60).collect();
        let stem = if stem.is_empty() { "campaign" } else { &stem };
        disk::unused(&self.campaigns_folder().join(format!("{stem}.ron")))
    }

    /// Writes a campaign to a new file, making its folder if need be, and makes it the last used.
    pub fn add(&self, path: &Path, campaign: &Campaign) -> Result<(), StoreError> {
        fs::create_dir_all(disk::folder_of(path))
            .map_err(|cause| StoreError::io("make the folder for", path, cause))?;
        create(path, campaign)?;
        self.remember(path);
        Ok(())
    }
}
