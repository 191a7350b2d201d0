//! How a client's commands are matched with the engine's replies, and how long it waits for them.

use std::{
    fmt::Display,
    format,
    string::String,
    time::{Duration, Instant},
};

use super::{
    engine::Client,
    error::{ClientError, ClientErrorKind},
    search::{Heard, Search},
};
use crate::{Command, Reply};

const MOST_OPTIONS: usize = 10_000;
/// How often a blocking call looks at its stop signal and its time limit.
const GLANCE: Duration = Duration::from_millis(5);

impl Client {
    pub(super) fn send(&mut self, lines: impl Display) -> Result<(), ClientError> {
        let text = format!("{lines}\n");
        let Some((_, held)) = &mut self.held else { return self.process.send(text) };
        held.push_str(&text);
        self.process.check()
    }

    /// Stops the running search, and arranges for its answer to be skipped.
    pub(super) fn abandon(&mut self) -> Result<(), ClientError> {
        self.stop()?;
        let is_running = self.search.take().is_some_and(|search| !search.is_over);
        match &mut self.held {
            // That search was never sent.
            Some((_, held)) => {
                let kept = held.lines().filter(|line| line.starts_with("setoption"));
                *held = kept.flat_map(|line| [line, "\n"]).collect();
            }
            None => self.held = is_running.then(|| (Instant::now(), String::new())),
        }
        Ok(())
    }

    /// The next reply that does not belong to an abandoned search. The inner `None` is any other line.
    fn next_reply(&mut self, wait: Duration) -> Result<Option<Option<Reply>>, ClientError> {
        let reply = self.process.receive(wait)?.map(|line| line.parse().ok());
        let Some((since, _)) = self.held else { return Ok(reply) };
        if let Some((_, held)) =
            self.held.take_if(|_| matches!(reply, Some(Some(Reply::BestMove { .. }))))
        {
            self.process.send(held)?;
        } else if reply.is_none() && since.elapsed() > self.patience {
            return Err(self.time_out("stop", self.patience));
        }
        Ok(reply.map(|_| None))
    }

    pub(super) fn prepare(&mut self, command: &Command) -> Result<(), ClientError> {
        self.abandon()?;
        self.send(command)?;
        self.ask(&Command::IsReady, &Reply::ReadyOk)
    }

    pub(super) fn ask(&mut self, question: &Command, answer: &Reply) -> Result<(), ClientError> {
        self.send(question)?;
        let start = Instant::now();
        while start.elapsed() <= self.patience {
            match self.next_reply(GLANCE)?.flatten() {
                Some(reply) if reply == *answer => return Ok(()),
                Some(Reply::Name(name)) => self.name = name,
                Some(Reply::Author(author)) => self.author = author,
                Some(Reply::Option(_)) if self.options.len() == MOST_OPTIONS => {
                    return Err(self
                        .process
                        .fail(ClientErrorKind::Flooded, "lists options without end"));
                }
                Some(Reply::Option(option)) => self.options.push(option),
                _ => {}
            }
        }
        Err(self.time_out(question, self.patience))
    }

    /// Listens for a moment. A caller who blocks could never stop an endless search, so this does.
    pub(super) fn await_news(&mut self) -> Result<Heard, ClientError> {
        let is_stalled =
            |search: &Search| search.is_endless() && search.overrun(self.patience).is_some();
        if self.search.as_ref().is_some_and(is_stalled) {
            self.stop()?;
        }
        self.listen(GLANCE)
    }

    pub(super) fn listen(&mut self, wait: Duration) -> Result<Heard, ClientError> {
        self.process.check()?;
        match &self.search {
            Some(search) if search.is_over => return Ok(Heard::End),
            Some(search) if search.is_cancelled() => self.stop()?,
            _ => {}
        }
        let reply = if self.search.is_some() { self.next_reply(wait)? } else { None };
        let Some(search) = &mut self.search else {
            return Err(self.process.refuse(ClientErrorKind::NoSearch, "no search is running"));
        };
        let heard = match reply {
            Some(Some(Reply::BestMove { best, ponder })) => {
                return search
                    .end(best.as_deref(), ponder.as_deref())
                    .map(|()| Heard::End)
                    .map_err(|deed| {
                        self.search = None;
                        self.process.blame(ClientErrorKind::IllegalMove, deed)
                    });
            }
            Some(Some(Reply::Info(info))) => search.hear(info).map_or(Heard::Other, Heard::Line),
            Some(_) => Heard::Other,
            None => Heard::Nothing,
        };
        match search.is_late(self.patience, matches!(heard, Heard::Nothing)) {
            Some(allowed) => Err(self.time_out("go", allowed)),
            None => Ok(heard),
        }
    }

    fn time_out(&mut self, question: impl Display, allowed: Duration) -> ClientError {
        let deed = format!("did not answer `{question}` within {:.1} s", allowed.as_secs_f64());
        self.process.fail(ClientErrorKind::TimedOut, deed)
    }
}
