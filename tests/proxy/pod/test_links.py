from doublure_proxy.pod.links import Links

ZERO = "0" * 32
TABLES = {
    "route": """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
eth0 00000000 0101FEA9 0003 0 0 0 00000000 0 0 0
eth0 0101FEA9 00000000 0005 0 0 0 FFFFFFFF 0 0 0
""",
    "arp": """IP address HW type Flags HW address Mask Device
169.254.1.1 0x1 0x2 ee:ee:ee:ee:ee:ee * eth0
10.0.0.9 0x1 0x2 02:00:00:00:00:09 * eth0
""",
    "ipv6_route": f"""fe80{ZERO[4:]} 40 {ZERO} 00 {ZERO} 00000100 00000001 00000000 00000001 eth0
ff00{ZERO[4:]} 08 {ZERO} 00 {ZERO} 00000100 00000001 00000000 00000001 eth0
{ZERO} 00 {ZERO} 00 fd00{ZERO[5:]}1 00000400 00000001 00000000 00000003 v6if0
{ZERO} 00 {ZERO} 00 {ZERO} ffffffff 00000001 00000000 00200200 lo
""",
}


def links(folder, *tables):
    for name in tables:
        (folder / name).write_text(TABLES[name])
    return Links.read(folder)


def test_a_pod_like_ekss_has_a_second_interface_and_its_node_in_both_versions(tmp_path):
    found = links(tmp_path, *TABLES)
    assert found.other_interfaces == ["v6if0"]
    assert (found.versions, found.routed_versions) == ({4, 6}, {4})
    assert found.next_hops == {"169.254.1.1", "fe80::ecee:eeff:feee:eeee%eth0"}


def test_a_kernel_may_have_no_ipv6(tmp_path):
    found = links(tmp_path, "route", "arp")
    assert (found.other_interfaces, found.versions) == ([], {4})
