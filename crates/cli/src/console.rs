//! Standard output and standard error. Unless `--color` says, colour reaches only a terminal, and
//! never under `NO_COLOR`.

use std::io::{self, ErrorKind, IsTerminal, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::Context;
use fleetwarden_check::Colour;
use fleetwarden_manifests::text::printable;

pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();

/// Prints text. A reader that has gone away is no error: the exit status still tells the verdict.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = styled(io::stdout().lock());
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn error(message: &str) {
    eprint(&format!("{RED}error{RED:#}: {}\n", printable(message)));
}

pub fn eprint(text: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = styled(io::stderr()).write_all(text.as_bytes());
}

pub fn choose_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    }
    .write_global();
}

/// Whether this stream takes colour.
pub fn colour(stream: &(impl RawStream + IsTerminal)) -> Colour {
    let is_wanted = IsTerminal::is_terminal(stream) || ColorChoice::global() == ColorChoice::Always;
    if is_wanted && AutoStream::choice(stream) != ColorChoice::Never {
        Colour::On
    } else {
        Colour::Off
    }
}

fn styled<S: RawStream + IsTerminal>(stream: S) -> AutoStream<S> {
    match colour(&stream) {
        Colour::On => AutoStream::always(stream),
        Colour::Off => AutoStream::never(stream),
    }
}
