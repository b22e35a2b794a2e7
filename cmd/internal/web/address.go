package web

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A table takes the first free port from defaultPort, so that its links still
// work after a restart.
const (
	defaultPort = 7420
	portsToTry  = 10
)

// listen opens an address: HOST:PORT, either of them alone, or "" for every
// network of this machine. It returns the host as it was given.
func listen(address string) (l net.Listener, host string, err error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
		if _, err := strconv.Atoi(address); err == nil {
			host, port = "", address
		}
	}
	for i := range portsToTry {
		l, err = net.Listen("tcp", net.JoinHostPort(host, cmp.Or(port, strconv.Itoa(defaultPort+i))))
		if err == nil {
			return l, host, nil
		} else if port != "" {
			break
		}
	}
	return nil, "", fmt.Errorf("cannot open the table: %w; give a free port, or one of this machine's addresses, as in 192.168.1.20:%d", err, defaultPort)
}

// parseURL reads the address of a tunnel or a reverse proxy.
func parseURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, fmt.Errorf("%q is not an address that players could open; write it as https://table.example.org", text)
	}
	u.Host = strings.ToLower(u.Host)
	return u, nil
}

// A network is one address of one of this machine's interfaces.
type network struct {
	name    string
	flags   net.Flags
	address netip.Addr
}

func localNetworks() (all []network, err error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, fmt.Errorf("cannot list this machine's networks: %w; give its address", err)
	}
	for _, i := range interfaces {
		addresses, _ := i.Addrs() // an interface that has just gone has none
		for _, a := range addresses {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil {
				all = append(all, network{i.Name, i.Flags, prefix.Addr()})
			}
		}
	}
	return all, nil
}

// isVirtual reports whether a network seems to be a VPN's, a container's or a
// virtual machine's, which a phone in the room is unlikely to reach.
func (n network) isVirtual() bool {
	prefixes := []string{
		"docker", "br-", "veth", "virbr", "lxc", "lxd", "cni", "podman", "vmnet", "vmware", "vbox", "virtualbox", "bridge",
		"tun", "tap", "utun", "wg", "tailscale", "zt", "zerotier", "ham", "ppp",
	}
	name := strings.ToLower(n.name)
	return n.flags&net.FlagPointToPoint != 0 || strings.Contains(name, "vpn") ||
		slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// rank is lowest for the network most likely to be the home's.
func (n network) rank() int {
	switch {
	case n.isVirtual():
		return 4
	case n.address.Is6():
		return 3
	case !n.address.IsPrivate():
		return 2
	case n.address.As4()[0] != 192:
		return 1
	}
	return 0
}

// reachableHosts returns the addresses that other devices could use, the home
// network's first. With none, it returns loopback.
func reachableHosts(networks []network) (hosts []string) {
	networks = slices.DeleteFunc(slices.Clone(networks), func(n network) bool {
		return n.flags&net.FlagUp == 0 || n.flags&net.FlagRunning == 0 || !n.address.IsGlobalUnicast()
	})
	if slices.ContainsFunc(networks, func(n network) bool { return n.address.Is4() && !n.isVirtual() }) {
		networks = slices.DeleteFunc(networks, func(n network) bool { return n.address.Is6() })
	}
	slices.SortStableFunc(networks, func(a, b network) int { return a.rank() - b.rank() })
	for _, n := range networks {
		hosts = append(hosts, n.address.String())
	}
	if hosts == nil {
		return []string{"127.0.0.1"}
	}
	return hosts
}

// announce returns the addresses to tell people, best first. The host is the one
// that the listener was given, and public, unless empty, is a tunnel's address.
func announce(l net.Listener, host, public string) (bases []*url.URL, err error) {
	if public != "" {
		u, err := parseURL(public)
		if err != nil {
			return nil, err
		}
		bases = append(bases, u)
	}
	local, hosts := l.Addr().(*net.TCPAddr), []string{strings.ToLower(host)}
	if local.IP.IsUnspecified() {
		networks, err := localNetworks()
		if err != nil {
			return nil, err
		}
		hosts = reachableHosts(networks)
	}
	for _, host := range hosts {
		bases = append(bases, &url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(local.Port))})
	}
	return bases, nil
}

// isLoopback reports whether a host name can only mean this machine.
func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}
