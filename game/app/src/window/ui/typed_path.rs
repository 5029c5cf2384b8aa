//! A path as people type or paste it, where no shell has expanded it.

use url::Url;

/// Takes the quotes and `file:` addresses that file managers copy, and `~` for the home folder.
pub fn resolve(typed: &str) -> String {
    let text = typed.trim().trim_matches(['"', '\'']);
    let path = match text.strip_prefix("~/") {
        Some(rest) => std::env::home_dir().map(|home| home.join(rest)),
        None if text.starts_with("file:") => Url::parse(text).ok().and_then(|url| url.to_file_path().ok()),
        None => None,
    };
    path.map_or_else(|| text.into(), |path| path.display().to_string())
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::resolve;

    #[test]
    fn quotes_file_addresses_and_the_home_folder_are_understood() {
        assert_eq!(resolve(" '/a b/100%20.vrm' "), "/a b/100%20.vrm");
        assert_eq!(resolve("file:///a%20b/c.vrm"), "/a b/c.vrm");
        assert_eq!(resolve("~/c.vrm"), format!("{}/c.vrm", std::env::home_dir().unwrap().display()));
        assert_eq!(resolve("~c.vrm"), "~c.vrm");
    }
}
