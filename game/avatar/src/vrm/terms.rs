//! The author's terms, in plain words. Metadata is often incomplete, and nothing here refuses a file.

use serde_json::Value;

use super::json::Lenient;
use super::{Document, Version};
use crate::model::Terms;

/// VRoid Hub writes the terms that 0.x has no field for into the query of this address.
const HUB_LICENCE: &str = "https://hub.vroid.com/license?";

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
        _ => Terms::UNSTATED,
    };
    let who = match meta["allowedUserName"].text() {
        "Everyone" => Terms::EVERYONE,
        "ExplicitlyLicensedPerson" => "only those with a licence",
        "OnlyAuthor" => "only its author",
        _ => Terms::UNSTATED,
    };
    let licence = match meta["licenseName"].text() {
        "" => Terms::UNSTATED.into(),
        name => name.replace('_', " "),
    };
    let [other_licence, other_permission] =
        ["otherLicenseUrl", "otherPermissionUrl"].map(|key| meta[key].text());
    let hub_says = |setting: &str| {
        let queries = [other_licence, other_permission].map(|url| url.strip_prefix(HUB_LICENCE));
        queries.into_iter().flatten().flat_map(|query| query.split('&')).any(|found| found == setting)
    };
    let redistribution =
        if meta["licenseName"] == "Redistribution_Prohibited" || hub_says("redistribution=disallow") {
            "not allowed"
        } else if hub_says("redistribution=allow") {
            Terms::ALLOWED
        } else {
            ""
        };
    let is_for_individuals =
        hub_says("personal_commercial_use=profit") && hub_says("corporate_commercial_use=disallow");
    let lines = [
        (Terms::WHO, who),
        ("Licence", &licence),
        (Terms::REDISTRIBUTION, redistribution),
        ("Violent use", usage("violent")),
        ("Sexual use", usage("sexual")),
        ("Commercial use", if is_for_individuals { "by individuals only" } else { usage("commercial") }),
        ("Other licence", other_licence),
        ("Other permissions", if other_permission == other_licence { "" } else { other_permission }),
        ("Based on", meta["reference"].text()),
        ("Contact", meta["contactInformation"].text()),
    ];
    Terms::new(meta["title"].text(), meta["author"].text(), lines)
}

/// What is not stated has the specification's default, which is always the strictest.
fn version_one(meta: &Value) -> Terms {
    let allowed = |key: &str| if meta[key] == true { Terms::ALLOWED } else { "not allowed" };
    let joined = |key: &str| match &meta[key] {
        Value::String(one) => one.clone(),
        several => several.list().iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "),
    };
    let who = match meta["avatarPermission"].text() {
        "everyone" => Terms::EVERYONE,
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
        (Terms::WHO, who),
        ("Licence", meta["licenseUrl"].as_str().unwrap_or(Terms::UNSTATED)),
        (Terms::REDISTRIBUTION, allowed("allowRedistribution")),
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
