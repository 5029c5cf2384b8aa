//! NAT-PMP, and PCP, which succeeds it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU16;
use std::time::Duration;

use crab_nat::{
    InternetProtocol, MappingFailure, PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig,
    natpmp, pcp,
};

use super::{Cause, LEASE, Mapping, Request, check_public};

/// Most routers speak only UPnP, which is tried after this.
const BRIEFLY: TimeoutConfig =
    TimeoutConfig { initial_timeout: Duration::from_millis(250), max_retries: 1, max_retry_timeout: None };
/// For a router that has answered, and may search all its ports before it answers again.
const PATIENTLY: TimeoutConfig = TimeoutConfig { max_retries: 3, ..BRIEFLY };

struct Pmp {
    router: Ipv4Addr,
    mapping: PortMapping,
}

pub fn open(Request { router, local, .. }: Request) -> Result<(Box<dyn Mapping>, SocketAddr), Cause> {
    // The address comes first, since a router behind a second NAT refuses a mapping with no reason.
    match outer_address(router) {
        // One that speaks only PCP refuses the question.
        Ok(_) | Err(Cause::Refused(_)) => {}
        Err(cause) => return Err(cause),
    }
    let port = NonZeroU16::new(local.port()).expect("a server that listens has a port");
    let options = PortMappingOptions {
        external_port: Some(port),
        lifetime_seconds: Some(LEASE.as_secs() as u32),
        timeout_config: Some(PATIENTLY),
    };
    let opening = PortMapping::new(router.into(), (*local.ip()).into(), InternetProtocol::Tcp, port, options);
    let pmp =
        Pmp { router, mapping: wait(router, opening).map_err(|cause| cause.max(Cause::Refused(router)))? };
    let public = pmp.public_address().inspect_err(|_| _ = pmp.remove())?;
    Ok((Box::new(pmp), public))
}

fn outer_address(router: Ipv4Addr) -> Result<IpAddr, Cause> {
    check_public(wait(router, natpmp::external_address(router.into(), Some(BRIEFLY)))?.into())
}

impl Pmp {
    fn public_address(&self) -> Result<SocketAddr, Cause> {
        let ip = match self.mapping.mapping_type() {
            PortMappingType::Pcp { external_ip, .. } => check_public(external_ip.to_canonical())?,
            PortMappingType::NatPmp => outer_address(self.router)?,
        };
        Ok(SocketAddr::new(ip, self.mapping.external_port().get()))
    }
}

impl Mapping for Pmp {
    fn lease(&self) -> Duration {
        Duration::from_secs(self.mapping.lifetime().into())
    }

    fn renew(&mut self) -> Result<SocketAddr, Cause> {
        wait(self.router, self.mapping.renew())?;
        self.public_address()
    }

    fn remove(&self) -> bool {
        wait(self.router, async { self.mapping.clone().try_drop().await.map_err(|(failure, _)| failure) })
            .is_ok()
    }
}

fn wait<T, E: Into<MappingFailure>>(
    router: Ipv4Addr,
    exchange: impl Future<Output = Result<T, E>>,
) -> Result<T, Cause> {
    use MappingFailure::{NatPmp, Pcp};

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime.map_err(|_| Cause::Silent(router))?.block_on(exchange);
    outcome.map_err(|failure| match failure.into() {
        Pcp(pcp::Failure::Timeout | pcp::Failure::Socket(_))
        | NatPmp(natpmp::Failure::Timeout | natpmp::Failure::Socket(_)) => Cause::Silent(router),
        Pcp(pcp::Failure::NetworkFailure(_)) | NatPmp(natpmp::Failure::NetworkFailure) => {
            Cause::NoPublicAddress
        }
        _ => Cause::Refused(router),
    })
}
