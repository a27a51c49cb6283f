//! Ends engines together with all that they started.
//!
//! Each engine leads a process group of its own, which also keeps Ctrl-C from reaching it.

pub(super) use system::Janitor;

#[cfg(unix)]
mod system {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::{Mutex, MutexGuard, PoisonError};

    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid,
        waitpid,
    };

    use super::super::usage::{children, family};

    /// A runner that is killed outright cannot clean up, and some engines spin for ever at the end
    /// of their input. This shell keeps the latest list of groups, and kills them when its own
    /// input ends.
    const WATCH: &str = "trap '' HUP INT TERM
        while read -r line; do groups=$line; done
        for group in $groups; do kill -s KILL -- \"-$group\"; done";

    pub(crate) struct Janitor {
        shell: Option<Child>,
        /// The engines that have not been waited for.
        groups: Mutex<Vec<u32>>,
        /// Children that this process had before, such as a shell's that it has replaced.
        inherited: Vec<u32>,
    }

    impl Janitor {
        pub(crate) fn start() -> Self {
            // What leaves its engine's group then falls to us, and not to init.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCH]).process_group(0);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            Self {
                shell: shell.spawn().ok(),
                groups: Mutex::default(),
                inherited: children(std::process::id()),
            }
        }

        pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            let mut groups = self.groups();
            let child = command.process_group(0).spawn()?;
            groups.push(child.id());
            self.tell_shell(&groups);
            Ok(child)
        }

        pub(crate) fn set_suspended(&self, child: &Child, is_suspended: bool) {
            let signal = if is_suspended { Signal::STOP } else { Signal::CONT };
            let _ = kill_process_group(Pid::from_child(child), signal);
        }

        /// Call it once: after the wait, the group's number may be another's.
        pub(crate) fn kill(&self, child: &mut Child) {
            // These fail only if nothing is left to kill.
            let descendants = family(child.id()).into_iter().skip(1).filter_map(pid);
            descendants.for_each(|id| _ = kill_process(id, Signal::KILL));
            let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
            let _ = child.kill();
            let mut groups = self.groups();
            groups.retain(|&group| group != child.id());
            self.tell_shell(&groups);
            let _ = child.wait();
        }

        /// Lets go of the orphans that have ended. One that still runs may serve an engine.
        pub(crate) fn reap(&self) {
            self.orphans(&self.groups()).for_each(|id| _ = waitpid(Some(id), WaitOptions::NOHANG));
        }

        /// Whether it ended well, if it has ended. It keeps its number until it is killed.
        pub(crate) fn ending(&self, child: &mut Child) -> Option<bool> {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let status = waitid(WaitId::Pid(Pid::from_child(child)), options).ok()??;
            Some(status.exit_status() == Some(0))
        }

        fn orphans(&self, engines: &[u32]) -> impl Iterator<Item = Pid> {
            let ours = children(std::process::id()).into_iter();
            ours.filter(move |id| !engines.contains(id) && !self.inherited.contains(id))
                .filter_map(pid)
        }

        fn groups(&self) -> MutexGuard<'_, Vec<u32>> {
            self.groups.lock().unwrap_or_else(PoisonError::into_inner)
        }

        fn tell_shell(&self, groups: &[u32]) {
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
            // Each orphan that ends may leave us more.
            let end = |id| {
                kill_process(id, Signal::KILL).is_ok()
                    && waitpid(Some(id), WaitOptions::empty()).is_ok()
            };
            while self.orphans(&[]).any(end) {}
        }
    }

    fn pid(id: u32) -> Option<Pid> {
        Pid::from_raw(id.try_into().ok()?)
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub(crate) struct Janitor;

    impl Janitor {
        /// All that the runner starts joins its job, which Windows ends when the runner does.
        pub(crate) fn start() -> Self {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
            // Closing it any sooner would end the runner too.
            std::mem::forget(job.inspect(|job| _ = job.assign_current_process()));
            Self
        }

        pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()
        }

        pub(crate) fn reap(&self) {}

        pub(crate) fn ending(&self, child: &mut Child) -> Option<bool> {
            Some(child.try_wait().ok()??.success())
        }

        /// A tournament that asks for it is refused.
        pub(crate) fn set_suspended(&self, _: &Child, _: bool) {}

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
