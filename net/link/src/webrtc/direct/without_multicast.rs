//! The same connection as matchbox makes, on a machine where matchbox cannot start.
//!
//! matchbox always listens for multicast DNS, which needs a route that a LAN with no gateway and an
//! IPv6-only network both lack. This asks the WebRTC stack beneath it to do without. A browser's
//! `.local` candidates then mean nothing, but the browser can still reach ours.

use std::sync::Arc;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::{FutureExt, StreamExt};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{PeerSignal, RtcIceServerConfig};
use rtc::ice::mdns::MulticastDnsMode;
use webrtc::data_channel::{DataChannel, DataChannelEvent, RTCDataChannelInit};
use webrtc::peer_connection::{
    PeerConnection, PeerConnectionBuilder, PeerConnectionEventHandler, RTCConfigurationBuilder, RTCIceServer,
    RTCPeerConnectionIceEvent, RTCSessionDescription, SettingEngineBuilder,
};

use super::{CHANNELS, Connection, DirectEvent, platform};
use crate::Channel;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

enum Command {
    Signal(PeerSignal),
    Send(Channel, Vec<u8>),
}

pub(super) struct Socket {
    commands: UnboundedSender<Command>,
    events: UnboundedReceiver<DirectEvent>,
}

impl Socket {
    pub fn open(ice: RtcIceServerConfig, is_offering: bool) -> Self {
        let ((commands, to_obey), (to_report, events)) = (unbounded(), unbounded());
        platform::spawn(async move {
            if let Err(error) = run(ice, is_offering, to_obey, &to_report).await {
                tracing::debug!("a direct connection failed: {error}");
            }
            to_report.unbounded_send(DirectEvent::Ended).ok();
        });
        Self { commands, events }
    }
}

impl Connection for Socket {
    fn signal(&mut self, signal: PeerSignal) {
        self.commands.unbounded_send(Command::Signal(signal)).ok();
    }

    fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        self.commands.unbounded_send(Command::Send(channel, bytes)).ok();
    }

    fn poll(&mut self) -> Vec<DirectEvent> {
        std::iter::from_fn(|| self.events.try_recv().ok()).collect()
    }
}

/// Our candidates, which wait here so that none overtakes our description.
struct Candidates(UnboundedSender<String>);

#[async_trait]
impl PeerConnectionEventHandler for Candidates {
    async fn on_ice_candidate(&self, event: RTCPeerConnectionIceEvent) {
        if let Some(json) = event.candidate.to_json().ok().and_then(|init| serde_json::to_string(&init).ok())
        {
            self.0.unbounded_send(json).ok();
        }
    }
}

async fn run(
    ice: RtcIceServerConfig,
    is_offering: bool,
    commands: UnboundedReceiver<Command>,
    events: &UnboundedSender<DirectEvent>,
) -> Outcome {
    let (username, credential) = (ice.username.unwrap_or_default(), ice.credential.unwrap_or_default());
    let servers = vec![RTCIceServer { urls: ice.urls, username, credential }];
    let (found, candidates) = unbounded();
    let connection = PeerConnectionBuilder::new()
        .with_configuration(RTCConfigurationBuilder::new().with_ice_servers(servers).build())
        .with_setting_engine(
            SettingEngineBuilder::default().with_multicast_dns_mode(MulticastDnsMode::Disabled).build(),
        )
        .with_runtime(Arc::new(webrtc::runtime::SmolRuntime))
        .with_handler(Arc::new(Candidates(found)))
        .with_udp_addrs(vec!["0.0.0.0:0", "[::]:0"])
        .build()
        .await?;
    let outcome = converse(&connection, is_offering, commands, candidates, events).await;
    connection.close().await?;
    outcome
}

async fn converse(
    connection: &dyn PeerConnection,
    is_offering: bool,
    mut commands: UnboundedReceiver<Command>,
    mut candidates: UnboundedReceiver<String>,
    events: &UnboundedSender<DirectEvent>,
) -> Outcome {
    let channels =
        [open_channel(connection, CHANNELS[0]).await?, open_channel(connection, CHANNELS[1]).await?];
    let report = |event| events.unbounded_send(event).map_err(|_| "the socket was dropped");
    if is_offering {
        let offer = connection.create_offer(None).await?;
        report(DirectEvent::Signal(PeerSignal::Offer(offer.sdp.clone())))?;
        connection.set_local_description(offer).await?;
    }
    let mut heard = futures::stream::select_all(CHANNELS.map(|channel| {
        let next =
            move |open: Arc<dyn DataChannel>| async move { Some(((channel, open.poll().await?), open)) };
        futures::stream::unfold(channels[channel as usize].clone(), next).boxed()
    }));
    let mut channels_open = 0;
    loop {
        futures::select! {
            json = candidates.select_next_some() => report(DirectEvent::Signal(PeerSignal::IceCandidate(json)))?,
            command = commands.next() => match command {
                None => return Ok(()),
                Some(Command::Send(channel, bytes)) => channels[channel as usize].send(bytes[..].into()).await?,
                Some(Command::Signal(signal)) => {
                    if let Some(answer) = take_signal(connection, signal).await? {
                        report(DirectEvent::Signal(answer))?;
                    }
                }
            },
            event = heard.next().fuse() => match event {
                None | Some((_, DataChannelEvent::OnClose)) => return Ok(()),
                Some((_, DataChannelEvent::OnOpen)) => {
                    channels_open += 1;
                    if channels_open == CHANNELS.len() {
                        report(DirectEvent::Opened)?;
                    }
                }
                Some((channel, DataChannelEvent::OnMessage(message))) => {
                    report(DirectEvent::Packet(channel, message.data.to_vec()))?;
                }
                Some(_) => {}
            },
        }
    }
}

async fn open_channel(connection: &dyn PeerConnection, channel: Channel) -> Outcome<Arc<dyn DataChannel>> {
    let is_reliable = channel == Channel::Reliable;
    let options = RTCDataChannelInit {
        negotiated: Some(channel as u16),
        ordered: is_reliable,
        max_retransmits: if is_reliable { None } else { Some(0) },
        ..Default::default()
    };
    Ok(connection.create_data_channel(&format!("{channel:?}"), Some(options)).await?)
}

/// Returns the answer, if the signal was an offer.
async fn take_signal(connection: &dyn PeerConnection, signal: PeerSignal) -> Outcome<Option<PeerSignal>> {
    match signal {
        PeerSignal::Offer(sdp) => {
            connection.set_remote_description(RTCSessionDescription::offer(sdp)?).await?;
            let answer = connection.create_answer(None).await?;
            connection.set_local_description(answer.clone()).await?;
            return Ok(Some(PeerSignal::Answer(answer.sdp)));
        }
        PeerSignal::Answer(sdp) => {
            connection.set_remote_description(RTCSessionDescription::answer(sdp)?).await?
        }
        // One that cannot be used leaves the others.
        PeerSignal::IceCandidate(json) => {
            drop(connection.add_ice_candidate(serde_json::from_str(&json)?).await)
        }
    }
    Ok(None)
}
