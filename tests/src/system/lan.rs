//! Machines on one switch, each a network namespace whose line can be made worse.

use std::path::Path;

use super::{Process, Sandbox, binary, script};

pub struct Machine<'a> {
    sandbox: &'a Sandbox,
    number: usize,
}

/// At most nine.
pub fn lan<const COUNT: usize>(sandbox: &Sandbox) -> [Machine<'_>; COUNT] {
    sandbox.spawn(sandbox.command("bash", "").arg(script("lan.sh")).arg(COUNT.to_string())).wait().expect(0);
    std::array::from_fn(|index| Machine { sandbox, number: index + 1 })
}

impl Machine<'_> {
    pub fn address(&self) -> String {
        format!("10.77.0.1{}", self.number)
    }

    /// `antics` with these arguments.
    pub fn start(&self, line: &str) -> Process {
        self.start_program(&binary("antics"), line)
    }

    pub fn start_program(&self, program: &Path, line: &str) -> Process {
        let mut command = self.sandbox.command("ip", &format!("netns exec pc{}", self.number));
        self.sandbox.spawn(command.arg(program).args(line.split_whitespace()))
    }

    /// Another program, which must succeed.
    pub fn tool(&self, line: &str) -> String {
        self.sandbox.tool("ip", &format!("netns exec pc{} {line}", self.number))
    }

    pub fn limit_upload(&self, kbit_per_second: u32) {
        self.tool(&format!("tc qdisc add dev eth root tbf rate {kbit_per_second}kbit burst 3000 latency 1s"));
    }

    /// Drops the arriving packets that this nftables expression matches, until [`Machine::heal`].
    pub fn drop_inbound(&self, packets: &str) {
        self.tool("nft add table inet trouble");
        self.tool("nft add chain inet trouble arriving { type filter hook input priority 0 ; }");
        self.tool(&format!("nft add rule inet trouble arriving iifname eth {packets} drop"));
    }

    pub fn heal(&self) {
        self.tool("nft delete table inet trouble");
    }

    /// The packets that it has sent so far, and their bytes from the IP header on.
    pub fn sent(&self) -> [u64; 2] {
        const ETHERNET_HEADER_BYTES: u64 = 14;
        let [packets, bytes] = ["tx_packets", "tx_bytes"].map(|name| {
            self.tool(&format!("cat /sys/class/net/eth/statistics/{name}")).trim().parse::<u64>().unwrap()
        });
        [packets, bytes - packets * ETHERNET_HEADER_BYTES]
    }

    /// How many UDP datagrams its programs have been given so far.
    pub fn datagrams_received(&self) -> u64 {
        let count = |text: String, start: &str| -> u64 {
            let line = text.lines().rfind(|line| line.starts_with(start)).unwrap();
            line.split_whitespace().nth(1).unwrap().parse().unwrap()
        };
        count(self.tool("cat /proc/net/snmp"), "Udp:")
            + count(self.tool("cat /proc/net/snmp6"), "Udp6InDatagrams")
    }
}
