package web

import (
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

func TestTheHomeNetworkComesFirst(t *testing.T) {
	const up = net.FlagUp | net.FlagRunning
	on := func(name, address string, flags net.Flags) network {
		return network{name, flags, netip.MustParseAddr(address)}
	}
	loopback, linkLocal := on("lo", "127.0.0.1", up|net.FlagLoopback), on("wlan0", "fe80::1", up)
	for _, c := range []struct {
		networks []network
		want     string
	}{
		{[]network{loopback, linkLocal}, "127.0.0.1"},
		{[]network{loopback, on("docker0", "172.17.0.1", up), on("wlan0", "10.0.0.7", up), linkLocal}, "10.0.0.7 172.17.0.1"},
		{[]network{on("corp", "192.168.9.2", up|net.FlagPointToPoint), on("en0", "10.0.0.7", up)}, "10.0.0.7 192.168.9.2"},
		{[]network{on("vEthernet (WSL)", "192.168.80.1", up), on("Wi-Fi", "192.168.1.20", up), on("Wi-Fi", "2001:db8::7", up)}, "192.168.1.20 192.168.80.1"},
		{[]network{on("eth0", "203.0.113.5", up), on("eth1", "192.168.0.2", net.FlagUp), on("wlan0", "192.168.1.20", up)}, "192.168.1.20 203.0.113.5"},
		{[]network{on("tailscale0", "100.64.0.3", up), on("eth0", "2001:db8::7", up)}, "2001:db8::7 100.64.0.3"},
	} {
		if got := reachableHosts(c.networks); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("got %v, want %s", got, c.want)
		}
	}
}

func TestABadAddressIsRefusedWithTheWayOut(t *testing.T) {
	g := tutorial(t)
	for _, c := range []struct{ address, url, want string }{
		{g.address, "", "give a free port"},
		{"127.0.0.1:70000", "", "give a free port"},
		{"127.0.0.1:0", "table.example.org", "write it as https://"},
		{"127.0.0.1:0", "ftp://table.example.org", "write it as https://"},
	} {
		if _, err := Open(Config{Room: g.room, Address: c.address, URL: c.url}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v", c.address, c.url, err)
		}
	}
}

func TestLinksUseTheURL(t *testing.T) {
	g := newGame(t, setup{url: "https://Table.Example.org/friday/"}, "scene tutorial")
	links := g.Links()
	if links.Join != "https://table.example.org/friday/join/"+g.seats.key(playerPage)+"/" || !slices.Equal(links.Others, []string{g.link(playerPage)}) {
		t.Errorf("got %+v", links)
	}
}
