//! The `export` command.

use anyhow::{Result, bail};

use super::args::{ExportArgs, ExportFormat};
use super::choice::load;
use crate::report;
use crate::store::{self, display_path};

pub fn run(args: ExportArgs) -> Result<String> {
    let ExportArgs { file, heroes, format, output } = args;
    let campaign = load(file)?;
    let extension = output.as_ref().and_then(|path| path.extension()?.to_str());
    let implied = match extension.map(str::to_ascii_lowercase).as_deref() {
        Some("json") => ExportFormat::Json,
        Some("xlsx" | "xls" | "ods") => {
            bail!("export writes no workbooks; end the name in .csv, which any spreadsheet opens")
        }
        _ => ExportFormat::Csv,
    };
    let bytes = match format.unwrap_or(implied) {
        ExportFormat::Csv if heroes => report::heroes_csv(&campaign)?,
        ExportFormat::Json if heroes => report::heroes_json(&campaign)?,
        ExportFormat::Csv => report::export_csv(&campaign)?,
        ExportFormat::Json => report::export_json(&campaign)?,
    };
    let Some(path) = output else { return Ok(String::from_utf8(bytes)?) };
    store::write_output(&path, &bytes)?;
    let what = if heroes { "heroes" } else { "ledger" };
    Ok(format!("Wrote the {what} of {} to {}.", campaign.name, display_path(&path)))
}
