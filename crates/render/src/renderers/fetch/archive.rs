//! Gzipped tar archives, in which charts come and the cache keeps its entries.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use tar::{Archive, Builder, EntryType};

/// The most that is unpacked from one archive.
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// Unpacks the files and links of an archive. Nothing is written outside the folder.
pub fn unpack(file: &Path, to: &Path) -> io::Result<()> {
    let mut archive = Archive::new(GzDecoder::new(File::open(file)?).take(MAX_UNPACKED_BYTES));
    for entry in archive.entries()? {
        let mut entry = entry?;
        // A folder's own entry could make it read-only, and then it could not be removed.
        if [EntryType::Regular, EntryType::Symlink].contains(&entry.header().entry_type()) {
            entry.unpack_in(to)?;
        }
    }
    // The checksum is at the end of the stream.
    let mut rest = archive.into_inner();
    io::copy(&mut rest, &mut io::sink())?;
    match rest.limit() {
        0 => Err(io::Error::other("it holds more than 1 GiB")),
        _ => Ok(()),
    }
}

pub fn pack(folder: &Path, to: &File) -> io::Result<()> {
    let mut builder = Builder::new(GzEncoder::new(to, Compression::fast()));
    builder.follow_symlinks(false);
    builder.append_dir_all(".", folder)?;
    builder.into_inner()?.finish().map(drop)
}
