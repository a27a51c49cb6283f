//! Ends engines together with all that they started.
//!
//! Each engine leads a process group of its own, which also keeps Ctrl-C from reaching it.

pub(super) use system::Janitor;

#[cfg(unix)]
mod system {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::Mutex;

    use rustix::process::{Pid, Signal, kill_process_group};

    /// A runner that is killed outright cannot clean up, and some engines spin for ever at the end
    /// of their input. This shell keeps the latest list of groups, and kills them when its own
    /// input ends.
    const WATCH: &str = "trap '' HUP INT TERM
        while read -r line; do groups=$line; done
        for group in $groups; do kill -s KILL -- \"-$group\"; done";

    pub(crate) struct Janitor {
        shell: Option<Child>,
        groups: Mutex<Vec<u32>>,
    }

    impl Janitor {
        pub(crate) fn start() -> Self {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCH]).process_group(0);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            Self { shell: shell.spawn().ok(), groups: Mutex::default() }
        }

        pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            let child = command.process_group(0).spawn()?;
            self.update(|groups| groups.push(child.id()));
            Ok(child)
        }

        /// Call it once: after the wait, the group's number may be another's.
        pub(crate) fn kill(&self, child: &mut Child) {
            // These fail only if nothing is left to kill.
            let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
            let _ = child.kill();
            self.update(|groups| groups.retain(|&group| group != child.id()));
            let _ = child.wait();
        }

        fn update(&self, change: impl FnOnce(&mut Vec<u32>)) {
            let Ok(mut groups) = self.groups.lock() else { return };
            change(&mut groups);
            if let Some(Child { stdin: Some(input), .. }) = &self.shell {
                let list: String = groups.iter().map(|group| format!("{group} ")).collect();
                let _ = (&*input).write_all((list + "\n").as_bytes());
            }
        }
    }

    impl Drop for Janitor {
        fn drop(&mut self) {
            // Waiting closes the shell's input first.
            let _ = self.shell.as_mut().map(Child::wait);
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub(crate) struct Janitor;

    impl Janitor {
        pub(crate) fn start() -> Self {
            Self
        }

        pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()
        }

        pub(crate) fn kill(&self, child: &mut Child) {
            if matches!(child.try_wait(), Ok(None)) {
                let tree = ["/F", "/T", "/PID", &child.id().to_string()];
                let _ = Command::new("taskkill").args(tree).output();
                let _ = child.kill();
            }
            let _ = child.wait();
        }
    }
}
