//! `critters lsp`: a language server for scenarios and bestiaries.
//!
//! It knows no fields or steps of its own. What may stand at the cursor comes from the loader, by `probe`, and what it means
//! comes from the manual, by `reference`.

mod answers;
mod definitions;
mod document;
mod probe;
mod reference;
mod tokens;
mod workspace;

use crate::output::CliResult;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use workspace::Workspace;

pub fn serve() -> CliResult {
    /// The editor sends the whole text on each change.
    const FULL_TEXT: u32 = 1;
    let (connection, threads) = Connection::stdio();
    connection.initialize(json!({
        "textDocumentSync": {"openClose": true, "change": FULL_TEXT, "save": true},
        "completionProvider": {"triggerCharacters": ["(", "[", "\"", "$"]},
        "hoverProvider": true,
        "definitionProvider": true,
    }))?;
    let mut workspace = Workspace::default();
    let mut has_changed: bool = false;
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => connection.sender.send(answer(&mut workspace, request).into())?,
            Message::Notification(notification) if notification.method == "exit" => break,
            Message::Notification(notification) => has_changed |= apply_change(&mut workspace, &notification).is_some(),
            Message::Response(_) => {}
        }
        // Files are checked only when no message is waiting, since the next one may change them again.
        if has_changed && connection.receiver.is_empty() {
            has_changed = false;
            for (uri, diagnostics) in workspace.diagnose() {
                let params: Value = json!({"uri": uri, "diagnostics": diagnostics});
                connection
                    .sender
                    .send(Notification::new("textDocument/publishDiagnostics".to_owned(), params).into())?;
            }
        }
    }
    drop(connection);
    Ok(threads.join()?)
}

/// Applies a notification that a file was opened, changed, saved or closed. Returns `None` for any other.
fn apply_change(workspace: &mut Workspace, Notification { method, params }: &Notification) -> Option<()> {
    let uri: &str = params["textDocument"]["uri"].as_str()?;
    match method.as_str() {
        "textDocument/didOpen" => workspace.set(uri, params["textDocument"]["text"].as_str()?),
        "textDocument/didChange" => workspace.set(uri, params["contentChanges"].as_array()?.last()?["text"].as_str()?),
        "textDocument/didClose" => workspace.close(uri),
        "textDocument/didSave" => {}
        _ => return None,
    }
    Some(())
}

fn answer(workspace: &mut Workspace, Request { id, method, params }: Request) -> Response {
    let answer: fn(&mut Workspace, &answers::Cursor) -> Option<Value> = match method.as_str() {
        "textDocument/completion" => answers::completion,
        "textDocument/hover" => answers::hover,
        "textDocument/definition" => answers::definition,
        _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("there is no method `{method}`")),
    };
    let cursor = answers::Cursor::new(workspace, &params);
    Response::new_ok(id, cursor.and_then(|cursor| answer(workspace, &cursor)))
}
