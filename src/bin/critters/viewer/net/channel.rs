//! Reliable messages between the two players during a match, over the TCP stream of the handshake.

use crate::viewer::error::ViewerResult;
use crate::viewer::input::player_order::IssuedOrder;
use serde::{Deserialize, Serialize};
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

/// The longest message, which holds an order to at least 10,000 creatures.
const MAX_MESSAGE_BYTES: usize = 1 << 16;
/// The most that one frame reads, so that a flood cannot hang the window.
const MAX_BYTES_PER_FRAME: u64 = 1 << 20;

/// What one player sends the other over TCP during a match.
#[derive(Serialize, Deserialize)]
pub enum TcpMessage {
    /// The commander's next order. A later `TickInput` says on which tick it is given.
    Order(IssuedOrder),
    /// The sender has found that the two states differ at this ggrs frame, and is about to hang up.
    Desync { frame: i32 },
}

/// A stream of messages that never blocks. Each is sent as a four-byte length and its postcard encoding.
pub struct TcpChannel {
    stream: TcpStream,
    /// The bytes that the stream has not taken yet.
    unsent: Vec<u8>,
    /// The bytes received so far of a message that is not complete.
    partial: Vec<u8>,
    is_closed: bool,
}

impl TcpChannel {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, unsent: Vec::new(), partial: Vec::new(), is_closed: false })
    }

    /// Whether the last call of [`exchange`](Self::exchange) found that the other player has hung up.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn send(&mut self, message: &TcpMessage) -> ViewerResult {
        let bytes: Vec<u8> = postcard::to_extend(message, Vec::new()).map_err(|error| error.to_string())?;
        if bytes.len() > MAX_MESSAGE_BYTES {
            return Err("That order is too large to send".into());
        }
        self.unsent.extend((bytes.len() as u32).to_le_bytes());
        self.unsent.extend(bytes);
        self.flush();
        Ok(())
    }

    /// Sends what is left to send, and returns the messages that have arrived in full.
    pub fn exchange(&mut self) -> ViewerResult<Vec<TcpMessage>> {
        const UNREADABLE: &str = "The other player has sent a message that cannot be read";
        self.is_closed = match (&self.stream).take(MAX_BYTES_PER_FRAME).read_to_end(&mut self.partial) {
            Ok(count) => (count as u64) < MAX_BYTES_PER_FRAME,
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        };
        self.flush();

        let mut messages: Vec<TcpMessage> = Vec::new();
        let mut unread: &[u8] = &self.partial;
        while let Some((length, rest)) = unread.split_first_chunk() {
            let length: usize = u32::from_le_bytes(*length) as usize;
            if length > MAX_MESSAGE_BYTES {
                return Err(UNREADABLE.into());
            }
            let Some((bytes, rest)) = rest.split_at_checked(length) else { break };
            messages.push(postcard::from_bytes(bytes).map_err(|_| UNREADABLE)?);
            unread = rest;
        }
        self.partial = unread.to_vec();
        Ok(messages)
    }

    /// Writes as much as the stream takes. A broken stream is noticed by the next read.
    fn flush(&mut self) {
        while !self.unsent.is_empty()
            && let Ok(count @ 1..) = self.stream.write(&self.unsent)
        {
            self.unsent.drain(..count);
        }
    }
}
