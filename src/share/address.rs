//! Where the page is found: an address on the laptop's network, and a secret.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::{fs, io};

use crate::store;

const PORT: u16 = 7427;

#[derive(Debug, thiserror::Error)]
pub enum ShareError {
    #[error(
        "this laptop is on no private network; join the players' Wi-Fi or a phone's hotspot, and try again"
    )]
    NoNetwork,
    #[error("{0} is in use; close the other dashboard that is sharing, or start with --share {ip}:{next}", ip = .0.ip(), next = .0.port().wrapping_add(1))]
    InUse(SocketAddr),
    #[error(
        "cannot listen on {0}: {1}; give --share one of this laptop's addresses, and a port above 1023"
    )]
    Listen(SocketAddr, io::Error),
    #[error("cannot share: {0}")]
    Io(#[from] io::Error),
}

/// The secret that is kept in this file, or a new one of 128 bits.
pub fn secret(file: &Path, renew: bool) -> Result<String, ShareError> {
    let kept = fs::read_to_string(file).ok().map(|text| text.trim().to_owned());
    if let Some(kept) = kept.filter(|kept| {
        !renew && kept.len() == 32 && kept.bytes().all(|byte| byte.is_ascii_hexdigit())
    }) {
        return Ok(kept);
    }
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
    let secret = format!("{:032x}", u128::from_le_bytes(bytes));
    store::write_private(file, secret.as_bytes())?;
    Ok(secret)
}

/// Listens where it is told to, or else on a private address. Also gives the address for the link.
pub(super) fn listen(given: Option<SocketAddr>) -> Result<(TcpListener, SocketAddr), ShareError> {
    let own = || {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        best_private(interfaces.filter(|one| one.is_oper_up()).map(|one| (one.ip(), one.name)))
    };
    let address =
        given.or_else(|| Some(SocketAddr::new(own()?, PORT))).ok_or(ShareError::NoNetwork)?;
    let listener = TcpListener::bind(address).map_err(|cause| match cause.kind() {
        io::ErrorKind::AddrInUse => ShareError::InUse(address),
        _ => ShareError::Listen(address, cause),
    })?;
    let mut shown = listener.local_addr()?;
    if shown.ip().is_unspecified() {
        shown.set_ip(own().unwrap_or(Ipv4Addr::LOCALHOST.into()));
    }
    Ok((listener, shown))
}

/// No phone can reach a container's or a tunnel's address, and homes mostly use 192.168.
fn best_private(interfaces: impl Iterator<Item = (IpAddr, String)>) -> Option<IpAddr> {
    const VIRTUAL: [&str; 9] =
        ["docker", "br-", "virbr", "vmnet", "vbox", "veth", "tun", "utun", "wg"];
    let private = interfaces.filter(|(ip, name)| {
        matches!(ip, IpAddr::V4(ip) if ip.is_private())
            && !VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix))
    });
    private.map(|(ip, _)| ip).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_private_address_that_a_phone_could_reach_is_chosen() {
        let best = |list: &[(&str, &str)]| {
            best_private(list.iter().map(|(ip, name)| (ip.parse().unwrap(), name.to_string())))
        };
        let unreachable = [
            ("127.0.0.1", "lo"),
            ("203.0.113.7", "eth0"),
            ("172.17.0.1", "docker0"),
            ("10.8.0.2", "tun0"),
            ("fe80::1", "wlan0"),
        ];
        assert_eq!(best(&unreachable), None);
        let wifi = [&unreachable[..], &[("10.0.0.4", "eth1"), ("192.168.1.20", "wlan0")]].concat();
        assert_eq!(best(&wifi), "192.168.1.20".parse().ok());
    }
}
