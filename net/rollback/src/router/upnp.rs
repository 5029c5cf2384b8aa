//! UPnP's Internet Gateway Device.

use std::net::SocketAddr;
use std::time::Duration;

use igd_next::PortMappingProtocol::TCP;
use igd_next::{AddPortError, Gateway, GetExternalIpError, RequestError, SearchOptions};

use super::{Cause, LEASE, Mapping, Request, check_public};

const SEARCH_DEADLINE: Duration = Duration::from_secs(3);
/// The lease that never ends, which is the only one that some routers take.
const PERMANENT: u32 = 0;

struct Upnp {
    gateway: Gateway,
    request: Request,
    public_port: u16,
    lease_seconds: u32,
}

pub fn open(request: Request) -> Result<(Box<dyn Mapping>, SocketAddr), Cause> {
    let mut options = SearchOptions::default();
    options.bind_addr = (*request.local.ip(), 0).into();
    options.timeout = Some(SEARCH_DEADLINE);
    let gateway = igd_next::search_gateway(options).map_err(|_| Cause::Silent(request.router))?;
    let mut upnp =
        Upnp { gateway, request, public_port: request.local.port(), lease_seconds: LEASE.as_secs() as u32 };
    let public = upnp.renew()?;
    Ok((Box::new(upnp), public))
}

impl Upnp {
    fn add(&mut self) -> Result<(), Cause> {
        let Request { router, local, description } = self.request;
        match self.gateway.add_port(TCP, self.public_port, local.into(), self.lease_seconds, description) {
            Ok(()) => Ok(()),
            Err(AddPortError::OnlyPermanentLeasesSupported) if self.lease_seconds != PERMANENT => {
                self.lease_seconds = PERMANENT;
                self.add()
            }
            Err(AddPortError::PortInUse) => {
                let other = self.gateway.add_any_port(TCP, local.into(), self.lease_seconds, description);
                self.public_port = other.map_err(|_| Cause::Refused(router))?;
                Ok(())
            }
            Err(_) => Err(Cause::Refused(router)),
        }
    }
}

impl Mapping for Upnp {
    fn lease(&self) -> Duration {
        LEASE
    }

    fn renew(&mut self) -> Result<SocketAddr, Cause> {
        let ip = self.gateway.get_external_ip().map_err(|error| match error {
            GetExternalIpError::ActionNotAuthorized => Cause::Refused(self.request.router),
            // A router whose own address is private may answer with none, or with an error.
            GetExternalIpError::RequestError(
                RequestError::InvalidResponse(_) | RequestError::ErrorCode(..),
            ) => Cause::NoPublicAddress,
            GetExternalIpError::RequestError(_) => Cause::Silent(self.request.router),
        })?;
        let ip = check_public(ip)?;
        self.add()?;
        Ok(SocketAddr::new(ip, self.public_port))
    }

    fn remove(&self) -> bool {
        self.gateway.remove_port(TCP, self.public_port).is_ok()
    }
}
