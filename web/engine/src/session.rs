//! The requests, and the machine that answers them.

use crate::{Emitted, emit, json, now};
use ponens::{Conversation, Error, Limit, Machine, Query, Result, Term, Turn};
use self_cell::{MutBorrow, self_cell};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::time::Duration;

#[derive(serde::Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Create { time_limit: Option<f64>, inference_limit: Option<f64>, memory_limit: f64, takes_explanations: bool },
    Consult { text: String, name: Option<String> },
    Query(Goal),
    Next,
    Close,
    Converse { id: u32, goal: Goal, channel: String, seconds: Option<f64>, depth: Option<u32> },
    Turn { id: u32 },
    Receive { id: u32, message: Value },
    Allowed { id: u32 },
    Leave { id: u32 },
}

#[derive(serde::Deserialize)]
struct Goal {
    text: String,
    values: HashMap<String, Value>,
}

impl Goal {
    fn query<'a>(&self, machine: &'a mut Machine) -> Result<Query<'a>> {
        self.values
            .iter()
            .try_fold(machine.query(&self.text), |query, (name, value)| Ok(query.with(name, json::read(value)?)))
    }
}

self_cell! {
    /// A query that stays open between requests.
    struct Running {
        owner: MutBorrow<Machine>,
        #[not_covariant]
        dependent: Query,
    }
}

/// The machine is either idle or running.
#[derive(Default)]
pub struct Session {
    idle: Option<Machine>,
    running: Option<Running>,
    conversations: HashMap<u32, Conversation>,
}

struct Emitter(Emitted);

impl std::io::Write for Emitter {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        emit(self.0, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

fn duration(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| Error::Usage(format!("{seconds} is not a number of seconds")))
}

fn error_reply(error: &Error) -> String {
    let kind = match error {
        Error::Exception { .. } => "exception",
        Error::Load { .. } => "load",
        Error::Limit(Limit::Time) => "time",
        Error::Limit(Limit::Inferences) => "inferences",
        Error::Limit(_) => "memory",
        Error::Halted(_) => "halted",
        _ => "usage",
    };
    let detail = match error {
        Error::Exception { ball, .. } if let Ok(ball) = json::write(ball) => format!(r#","ball":{ball}"#),
        Error::Load { diagnostics, stopped_by: Some(stop), .. } => {
            format!(r#","diagnostics":{},"stoppedBy":{}"#, json!(diagnostics), json!(stop.to_string()))
        }
        Error::Load { diagnostics, .. } => format!(r#","diagnostics":{}"#, json!(diagnostics)),
        _ => String::new(),
    };
    format!(r#"{{"error":{{"kind":"{kind}","message":{}{detail}}}}}"#, json!(error.to_string()))
}

fn next_answer(query: &mut Query) -> Result<String> {
    let Some(answer) = query.next().transpose()? else { return Ok("null".into()) };
    let (names, values): (Vec<&str>, Vec<&Term>) = answer.bindings().unzip();
    Ok(format!(
        r#"{{"names":{},"values":{},"constraints":{},"text":{},"isLast":{}}}"#,
        json!(names),
        json::write(&Term::list(values))?,
        json::write(&Term::list(answer.constraints()))?,
        json!(query.answer_text()?),
        answer.is_last()
    ))
}

impl Session {
    /// `{"value": …}` or `{"error": …}`.
    pub fn reply(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request).map_err(|error| Error::Usage(format!("bad argument: {error}")));
        match request.and_then(|request| self.answer(request)) {
            Ok(value) => format!(r#"{{"value":{value}}}"#),
            Err(error) => error_reply(&error),
        }
    }

    /// Closes any open query.
    fn take_machine(&mut self) -> Machine {
        let stopped = self.running.take().map(|running| running.into_owner().into_inner());
        stopped.or(self.idle.take()).unwrap_or_default()
    }

    fn machine(&mut self) -> &mut Machine {
        let machine = self.take_machine();
        self.idle.insert(machine)
    }

    fn conversation(&mut self, id: u32) -> Result<(&mut Conversation, &mut Machine)> {
        let machine = self.take_machine();
        let machine = self.idle.insert(machine);
        Ok((self.conversations.get_mut(&id).ok_or(Error::Usage("the conversation is closed".into()))?, machine))
    }

    fn answer(&mut self, request: Request) -> Result<String> {
        match request {
            Request::Create { time_limit, inference_limit, memory_limit, takes_explanations } => {
                let mut builder = Machine::builder()
                    .clock(|| Duration::from_secs_f64(now() / 1000.0))
                    .output(Emitter(Emitted::Output))
                    .error_output(Emitter(Emitted::ErrorOutput))
                    .on_progress(|line| emit(Emitted::Progress, line.as_bytes()))
                    .memory_limit(memory_limit as usize);
                if let Some(seconds) = time_limit {
                    builder = builder.time_limit(duration(seconds)?);
                }
                if let Some(calls) = inference_limit {
                    builder = builder.inference_limit(calls as u64);
                }
                if takes_explanations {
                    builder =
                        builder.on_explanation(|data| emit(Emitted::Explanation, json!(data).to_string().as_bytes()));
                }
                self.idle = Some(builder.build());
            }
            Request::Consult { text, name: None } => return Ok(json!(self.machine().consult(&text)?).to_string()),
            Request::Consult { text, name: Some(name) } => {
                return Ok(json!(self.machine().consult_as(&name, &text)?).to_string());
            }
            Request::Query(goal) => {
                match Running::try_new_or_recover(MutBorrow::new(self.take_machine()), |own| {
                    goal.query(own.borrow_mut())
                }) {
                    Ok(running) => self.running = Some(running),
                    Err((owner, error)) => {
                        self.idle = Some(owner.into_inner());
                        return Err(error);
                    }
                }
            }
            Request::Next if let Some(running) = &mut self.running => {
                return running.with_dependent_mut(|_, query| next_answer(query));
            }
            Request::Next | Request::Close => _ = self.machine(),
            Request::Converse { id, goal, channel, seconds, depth } => {
                let started = goal.query(self.machine())?.converse(&channel)?;
                let limited = match (depth, seconds) {
                    (Some(depth), _) => started.looking_ahead(depth),
                    (_, Some(seconds)) => started.thinking_for(duration(seconds)?),
                    _ => started,
                };
                self.conversations.insert(id, limited);
            }
            Request::Turn { id } => {
                let (conversation, machine) = self.conversation(id)?;
                return Ok(match conversation.turn(machine)? {
                    Turn::Sends(message) => format!(r#"{{"kind":"sends","message":{}}}"#, json::write(&message)?),
                    Turn::Chance(value) => format!(r#"{{"kind":"chance","value":{}}}"#, json::write(&value)?),
                    Turn::Scores(score) => format!(r#"{{"kind":"scores","score":{}}}"#, json::write(&score)?),
                    Turn::Ends(outcome) => json!({ "kind": "ends", "outcome": outcome }).to_string(),
                    _ => json!({ "kind": "waits" }).to_string(),
                });
            }
            Request::Receive { id, message } => {
                let (conversation, machine) = self.conversation(id)?;
                return Ok(conversation.receive(machine, json::read(&message)?)?.to_string());
            }
            Request::Allowed { id } => {
                let (conversation, machine) = self.conversation(id)?;
                return json::write(&Term::list(conversation.allowed(machine)?));
            }
            Request::Leave { id } => _ = self.conversations.remove(&id),
        }
        Ok("null".into())
    }
}
