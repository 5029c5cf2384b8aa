//! Asking STUN servers what they see, natively.

use std::error::Error;
use std::net::{SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::{Duration, Instant};

use futures::channel::oneshot;
use rtc::stun::addr::MappedAddress;
use rtc::stun::attributes::ATTR_OTHER_ADDRESS;
use rtc::stun::message::{BINDING_REQUEST, BINDING_SUCCESS, Getter, Message, TransactionId};
use rtc::stun::xoraddr::XorMappedAddress;

use crate::webrtc::stun::{PATIENCE, Reflection};

const RESEND_EVERY: Duration = Duration::from_millis(400);

struct Question {
    server: SocketAddr,
    request: Message,
    is_answered: bool,
}

impl Question {
    fn new(server: SocketAddr) -> Result<Self, Box<dyn Error>> {
        let mut request = Message::new();
        request.build(&[Box::new(TransactionId::new()), Box::new(BINDING_REQUEST)])?;
        Ok(Self { server, request, is_answered: false })
    }
}

/// Each is `HOST:PORT`.
pub fn reflect(servers: Vec<String>) -> oneshot::Receiver<Reflection> {
    super::in_background(move || {
        let (mut reflection, mut addresses) = (Reflection::default(), Vec::new());
        for server in servers {
            match resolve(&server) {
                Some(address) if addresses.contains(&address) => {}
                Some(address) => addresses.push(address),
                None => reflection.unresolved.push(server),
            }
        }
        addresses.sort_by_key(SocketAddr::is_ipv6);
        // An error leaves it with the answers so far.
        ask(&addresses, &mut reflection).ok();
        reflection
    })
}

/// IPv4 if it has one, since that is where NATs are.
pub(super) fn resolve(authority: &str) -> Option<SocketAddr> {
    authority.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6)
}

fn ask(servers: &[SocketAddr], reflection: &mut Reflection) -> Result<(), Box<dyn Error>> {
    let first = servers.first().ok_or("no server")?;
    let route = UdpSocket::bind(if first.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" })?;
    route.connect(first).inspect_err(|_| reflection.has_no_route = true)?;
    let socket = UdpSocket::bind((route.local_addr()?.ip(), 0))?;
    socket.set_read_timeout(Some(RESEND_EVERY))?;
    reflection.local = Some(socket.local_addr()?);

    let reachable = servers.iter().filter(|server| server.is_ipv4() == first.is_ipv4());
    let mut questions: Vec<_> = reachable.map(|&server| Question::new(server)).collect::<Result<_, _>>()?;
    let (started, mut send_at) = (Instant::now(), Instant::now());
    while started.elapsed() < PATIENCE && questions.iter().any(|question| !question.is_answered) {
        if Instant::now() >= send_at {
            send_at += RESEND_EVERY;
            for question in questions.iter().filter(|question| !question.is_answered) {
                socket.send_to(&question.request.raw, question.server).ok();
            }
        }
        let Some((answer, seen)) = receive(&socket) else { continue };
        let mut waiting = questions.iter_mut().filter(|question| !question.is_answered);
        let Some(question) =
            waiting.find(|question| question.request.transaction_id == answer.transaction_id)
        else {
            continue;
        };
        question.is_answered = true;
        reflection.seen_as.push(seen);
        // A lone server may have a second address for just this purpose.
        let mut other = MappedAddress::default();
        if questions.len() == 1 && other.get_from_as(&answer, ATTR_OTHER_ADDRESS).is_ok() {
            questions.push(Question::new(SocketAddr::new(other.ip, other.port))?);
        }
    }
    Ok(())
}

fn receive(socket: &UdpSocket) -> Option<(Message, SocketAddr)> {
    let (mut buffer, mut answer, mut seen) = ([0; 1500], Message::new(), XorMappedAddress::default());
    let length = socket.recv(&mut buffer).ok()?;
    answer.unmarshal_binary(&buffer[..length]).ok()?;
    seen.get_from(&answer).ok()?;
    (answer.typ == BINDING_SUCCESS).then(|| (answer, SocketAddr::new(seen.ip, seen.port)))
}
