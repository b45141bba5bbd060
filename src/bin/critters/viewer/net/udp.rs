//! The socket for ggrs. Unlike ggrs's own, it listens on one address and only to the other player.

use super::handshake::MatchToken;
use ggrs::Message;
use std::cell::Cell;
use std::net::{SocketAddr, UdpSocket};
use std::rc::Rc;

const MAX_PACKET_BYTES: usize = 1 << 12;
/// The most packets that one poll reads, so that a flood cannot hang the window.
const MAX_PACKETS: usize = 256;

/// What a packet holds: the match's token, the sender's count of orders, and a ggrs message.
type UdpPacket<M> = (MatchToken, u32, M);

/// A UDP socket that exchanges ggrs messages with the other player.
pub struct PeerSocket {
    pub socket: UdpSocket,
    /// The other player's address, once it is known.
    pub peer: Option<SocketAddr>,
    pub token: MatchToken,
    /// The number of the commander's orders that this machine has, which the session keeps up to date.
    pub orders_known: Rc<Cell<u32>>,
}

impl ggrs::NonBlockingSocket<()> for PeerSocket {
    fn send_to(&mut self, message: &Message, (): &()) {
        let packet: UdpPacket<&Message> = (self.token, self.orders_known.get(), message);
        if let Some(peer) = self.peer
            && let Ok(bytes) = postcard::to_extend(&packet, Vec::new())
        {
            // A failure needs no handling, since ggrs resends whatever is lost.
            _ = self.socket.send_to(&bytes, peer);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        let mut bytes: [u8; MAX_PACKET_BYTES] = [0; MAX_PACKET_BYTES];
        let mut messages: Vec<((), Message)> = Vec::new();
        for _ in 0..MAX_PACKETS {
            let Ok((length, from)) = self.socket.recv_from(&mut bytes) else { break };
            let Ok((token, orders, message)) = postcard::from_bytes::<UdpPacket<Message>>(&bytes[..length]) else {
                continue;
            };
            if token != self.token || *self.peer.get_or_insert(from) != from {
                continue;
            }
            // A packet that has overtaken an order on the TCP channel is dropped, since its inputs may refer to that
            // order. ggrs sends those inputs again.
            if orders <= self.orders_known.get() {
                messages.push(((), message));
            }
        }
        messages
    }
}
