//! Reading a pipe with a time limit.

#[cfg(unix)]
pub(super) use polled::Pipe;
#[cfg(not(unix))]
pub(super) use threaded::Pipe;

const CHUNK: usize = 16 * 1024;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Received<'a> {
    Bytes(&'a [u8]),
    Nothing,
    End,
}

/// Makes a write to a full pipe fail, where the system can, so that it cannot hang the runner.
#[cfg_attr(not(unix), allow(unused_variables))]
pub(super) fn never_block(input: &std::process::ChildStdin) {
    #[cfg(unix)]
    let _ = rustix::io::ioctl_fionbio(input, true);
}

/// The game's own thread waits on the pipe, so a move costs no switch between threads.
#[cfg(unix)]
mod polled {
    use std::io::{ErrorKind, PipeReader, Read};
    use std::os::fd::OwnedFd;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    use super::{CHUNK, Received};

    pub(crate) struct Pipe {
        source: PipeReader,
        chunk: Vec<u8>,
    }

    impl Pipe {
        pub(crate) fn new(source: impl Into<OwnedFd>) -> Self {
            Self { source: source.into().into(), chunk: vec![0; CHUNK] }
        }

        pub(in super::super) fn receive(&mut self, wait: Duration) -> Received<'_> {
            let wait = Timespec::try_from(wait).unwrap_or_default();
            if poll(&mut [PollFd::new(&self.source, PollFlags::IN)], Some(&wait)) != Ok(1) {
                return Received::Nothing;
            }
            match self.source.read(&mut self.chunk) {
                Ok(length @ 1..) => Received::Bytes(&self.chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => Received::Nothing,
                _ => Received::End,
            }
        }
    }
}

/// Windows cannot wait on a pipe with a time limit, so a thread does the reading.
#[cfg(any(test, not(unix)))]
mod threaded {
    use std::io::Read;
    use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
    use std::time::Duration;

    use super::{CHUNK, Received};

    pub(crate) struct Pipe {
        chunks: Receiver<Vec<u8>>,
        chunk: Vec<u8>,
    }

    impl Pipe {
        pub(crate) fn new(mut source: impl Read + Send + 'static) -> Self {
            let (sender, chunks) = sync_channel(4);
            std::thread::spawn(move || {
                let mut chunk = vec![0; CHUNK];
                while let Ok(length @ 1..) = source.read(&mut chunk)
                    && sender.send(chunk[..length].to_vec()).is_ok()
                {}
            });
            Self { chunks, chunk: Vec::new() }
        }

        pub(in super::super) fn receive(&mut self, wait: Duration) -> Received<'_> {
            match self.chunks.recv_timeout(wait) {
                Ok(chunk) => {
                    self.chunk = chunk;
                    Received::Bytes(&self.chunk)
                }
                Err(RecvTimeoutError::Timeout) => Received::Nothing,
                Err(RecvTimeoutError::Disconnected) => Received::End,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_threaded_pipe_tells_silence_from_bytes_and_the_end() {
        let (reader, mut writer) = std::io::pipe().unwrap();
        let mut pipe = threaded::Pipe::new(reader);
        assert_eq!(pipe.receive(Duration::from_millis(5)), Received::Nothing);
        writer.write_all(b"OK\n").unwrap();
        assert_eq!(pipe.receive(Duration::from_secs(30)), Received::Bytes(b"OK\n"));
        drop(writer);
        assert_eq!(pipe.receive(Duration::from_secs(30)), Received::End);
    }
}
