//! An engine's process. A thread serves each of its pipes, so that no call blocks on one.

use std::{
    collections::VecDeque,
    fmt::Display,
    format,
    io::{self, BufReader, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    string::{String, ToString},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
    },
    thread,
    time::{Duration, Instant},
    vec::Vec,
};

use tabiya_internal::text::lines;

use super::error::{ClientError, ClientErrorKind};

/// How many lines may wait in each direction. Then the engine has to wait for us.
const QUEUE: usize = 64;
/// How many lines an error quotes, and how much of each.
const KEPT_LINES: usize = 4;
const KEPT_LETTERS: usize = 160;
/// How long an engine has to end by itself.
const FAREWELL: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(super) struct Process {
    program: String,
    child: Child,
    input: Option<SyncSender<String>>,
    output: Receiver<io::Result<String>>,
    /// Closes when standard error has been read to its end.
    errors_read: Receiver<()>,
    tail: Tail,
    failure: Option<ClientError>,
}

/// The last lines of both streams.
#[derive(Clone, Debug, Default)]
struct Tail(Arc<Mutex<VecDeque<String>>>);

impl Tail {
    fn add(&self, line: &str) {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        lines.extend((!line.trim().is_empty()).then(|| format!("{:.KEPT_LETTERS$}", line.trim())));
        if lines.len() > KEPT_LINES {
            lines.pop_front();
        }
    }

    fn lines(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}

impl Process {
    pub(super) fn start(mut command: Command) -> Result<Process, ClientError> {
        let program = command.get_program().to_string_lossy().into_owned();
        Process::spawn(&mut command, &program).map_err(|error| {
            ClientError::new(
                ClientErrorKind::Start,
                format!("cannot start {program}: {error}"),
                Vec::new(),
            )
        })
    }

    fn spawn(command: &mut Command, program: &str) -> io::Result<Process> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, commands) = mpsc::sync_channel::<String>(QUEUE);
        let (replies, output) = mpsc::sync_channel(QUEUE);
        let (is_reading_errors, errors_read) = mpsc::channel();
        let tail = Tail::default();
        // From here on a failure drops the process, which ends it.
        let process = Process {
            program: program.to_string(),
            child,
            input: Some(input),
            output,
            errors_read,
            tail: tail.clone(),
            failure: None,
        };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::Error::other("it has no pipes"));
        };
        let spawn = thread::Builder::new;
        spawn()
            .spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        spawn()
            .spawn(move || lines(BufReader::new(stdout)).try_for_each(|line| replies.send(line)))?;
        spawn().spawn(move || keep_tail(stderr, &tail, is_reading_errors))?;
        Ok(process)
    }

    /// Sends lines, each with its line end.
    pub(super) fn send(&mut self, text: String) -> Result<(), ClientError> {
        self.check()?;
        match self.input.as_ref().map(|input| input.try_send(text)) {
            Some(Err(TrySendError::Full(_))) => {
                Err(self.fail(ClientErrorKind::TimedOut, "does not read its input"))
            }
            // If the pipe is closed, reading will tell why.
            _ => Ok(()),
        }
    }

    /// The next line, if one comes within `wait`.
    pub(super) fn receive(&mut self, wait: Duration) -> Result<Option<String>, ClientError> {
        self.check()?;
        match self.output.recv_timeout(wait) {
            Ok(Ok(line)) => {
                self.tail.add(&line);
                Ok(Some(line))
            }
            Ok(Err(error)) => {
                Err(self.fail(ClientErrorKind::Flooded, format_args!("cannot be read: {error}")))
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let _ = self.errors_read.recv_timeout(FAREWELL);
                let cause = match self.await_end() {
                    Some(status) => format!("ended ({status})"),
                    None => "closed its output".to_string(),
                };
                Err(self.fail(ClientErrorKind::Crashed, cause))
            }
        }
    }

    /// The error that has ended the engine, if any.
    pub(super) fn check(&self) -> Result<(), ClientError> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// An error for something that the engine did.
    pub(super) fn blame(&self, kind: ClientErrorKind, deed: impl Display) -> ClientError {
        ClientError::new(kind, format!("{} {deed}", self.program), self.tail.lines())
    }

    /// An error for something that the engine was wrongly asked.
    pub(super) fn refuse(&self, kind: ClientErrorKind, cause: impl Display) -> ClientError {
        ClientError::new(kind, format!("{}: {cause}", self.program), Vec::new())
    }

    /// Ends the engine, because nothing that it says can be trusted any more.
    pub(super) fn fail(&mut self, kind: ClientErrorKind, deed: impl Display) -> ClientError {
        self.kill();
        let error = self.blame(kind, deed);
        self.failure.insert(error).clone()
    }

    fn await_end(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < FAREWELL {
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status);
            }
            // An engine that waits to write would never read its `quit`.
            self.output.try_iter().take(QUEUE).for_each(drop);
            thread::sleep(Duration::from_millis(1));
        }
        None
    }

    fn kill(&mut self) {
        self.input = None;
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

fn keep_tail(stream: impl Read, tail: &Tail, _is_reading: mpsc::Sender<()>) {
    let mut stream = BufReader::new(stream);
    lines(&mut stream).map_while(Result::ok).for_each(|line| tail.add(&line));
    let _ = io::copy(&mut stream, &mut io::sink());
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.send("quit\n".to_string()).is_ok() {
            self.input = None;
            self.await_end();
        }
        self.kill();
    }
}
