//! Writing `.tar.gz` and `.zip`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use crate::Outcome;
use crate::shell::files_under;

/// Each of `contents` is a file or a folder, with its path in the archive. The format goes by the extension.
pub fn write(out: &Path, contents: &[(PathBuf, PathBuf)]) -> Outcome {
    let mut files = Vec::new();
    for (source, inside) in contents {
        for file in files_under(source) {
            let parts = inside.iter().chain(file.strip_prefix(source)?).map(|part| part.to_string_lossy());
            // Both formats have forward slashes, on Windows too.
            files.push((parts.collect::<Vec<_>>().join("/"), file));
        }
    }
    let archive = File::create(out).map_err(|error| format!("cannot write {}: {error}", out.display()))?;
    match out.extension().is_some_and(|extension| extension == "zip") {
        true => write_zip(archive, &files),
        false => write_tar(archive, &files),
    }
}

fn write_tar(out: File, files: &[(String, PathBuf)]) -> Outcome {
    let mut archive = tar::Builder::new(GzEncoder::new(out, Default::default()));
    for (name, path) in files {
        let (file, mut header) = (File::open(path)?, tar::Header::new_gnu());
        // Without the builder's user id and umask, but with the date, by which a browser tells a new page.
        header.set_metadata_in_mode(&file.metadata()?, tar::HeaderMode::Deterministic);
        header.set_mtime(file.metadata()?.modified()?.duration_since(UNIX_EPOCH)?.as_secs());
        archive.append_data(&mut header, name, file)?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

fn write_zip(out: File, files: &[(String, PathBuf)]) -> Outcome {
    let mut archive = zip::ZipWriter::new(out);
    for (name, path) in files {
        let (mut file, options) = (File::open(path)?, SimpleFileOptions::default());
        #[cfg(unix)]
        let options = options.unix_permissions(std::os::unix::fs::MetadataExt::mode(&file.metadata()?));
        archive.start_file(name, options)?;
        std::io::copy(&mut file, &mut archive)?;
    }
    archive.finish()?;
    Ok(())
}
