//! The author's terms, in plain words. Metadata is often incomplete, and nothing here refuses a file.

use serde_json::Value;

use super::json::Lenient;
use super::{Document, Version};
use crate::model::Terms;

const WHO: &str = "Who may wear it";
const UNSTATED: &str = "not stated";

pub(super) fn read(document: Document) -> Terms {
    let meta = &document.vrm["meta"];
    match document.version {
        Version::Zero => version_zero(meta),
        Version::One => version_one(meta),
    }
}

fn version_zero(meta: &Value) -> Terms {
    // The misspelling is the specification's.
    let usage = |name: &str| match meta[format!("{name}UssageName")].text() {
        "Allow" => "allowed",
        "Disallow" => "not allowed",
        _ => UNSTATED,
    };
    let who = match meta["allowedUserName"].text() {
        "Everyone" => "everyone",
        "ExplicitlyLicensedPerson" => "only those with a licence",
        "OnlyAuthor" => "only its author",
        _ => UNSTATED,
    };
    let licence = match meta["licenseName"].text() {
        "" => UNSTATED.into(),
        "Redistribution_Prohibited" => "redistribution prohibited".into(),
        name => name.replace('_', " "),
    };
    let [other_licence, other_permission] =
        ["otherLicenseUrl", "otherPermissionUrl"].map(|key| meta[key].text());
    let lines = [
        (WHO, who),
        ("Licence", &licence),
        ("Violent use", usage("violent")),
        ("Sexual use", usage("sexual")),
        ("Commercial use", usage("commercial")),
        ("Other licence", other_licence),
        ("Other permissions", if other_permission == other_licence { "" } else { other_permission }),
        ("Based on", meta["reference"].text()),
        ("Contact", meta["contactInformation"].text()),
    ];
    Terms::new(meta["title"].text(), meta["author"].text(), lines)
}

/// What is not stated has the specification's default, which is always the strictest.
fn version_one(meta: &Value) -> Terms {
    let allowed = |key: &str| if meta[key] == true { "allowed" } else { "not allowed" };
    let joined = |key: &str| match &meta[key] {
        Value::String(one) => one.clone(),
        several => several.list().iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "),
    };
    let who = match meta["avatarPermission"].text() {
        "everyone" => "everyone",
        "onlySeparatelyLicensedPerson" => "only those with a licence",
        _ => "only its author",
    };
    let commerce = match meta["commercialUsage"].text() {
        "corporation" => "allowed",
        "personalProfit" => "by individuals only",
        _ => "not allowed",
    };
    let changes = match meta["modification"].text() {
        "allowModificationRedistribution" => "allowed, and may be passed on",
        "allowModification" => "allowed",
        _ => "not allowed",
    };
    let references = joined("references");
    let lines = [
        (WHO, who),
        ("Licence", meta["licenseUrl"].as_str().unwrap_or(UNSTATED)),
        ("Redistribution", allowed("allowRedistribution")),
        ("Changes", changes),
        ("Credit", if meta["creditNotation"] == "unnecessary" { "not required" } else { "required" }),
        ("Very violent use", allowed("allowExcessivelyViolentUsage")),
        ("Very sexual use", allowed("allowExcessivelySexualUsage")),
        ("Commercial use", commerce),
        ("Political or religious use", allowed("allowPoliticalOrReligiousUsage")),
        ("Antisocial or hateful use", allowed("allowAntisocialOrHateUsage")),
        ("Other licence", meta["otherLicenseUrl"].text()),
        ("Third-party licences", meta["thirdPartyLicenses"].text()),
        ("Copyright", meta["copyrightInformation"].text()),
        ("Based on", &references),
        ("Contact", meta["contactInformation"].text()),
    ];
    Terms::new(meta["name"].text(), &joined("authors"), lines)
}
