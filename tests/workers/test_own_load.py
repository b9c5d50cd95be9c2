from bot.workers.own_load import OwnLoad


def test_the_load_is_light_only_after_a_second_of_little_work():
    clocks = {"wall": 100.0, "cpu": 7.0}
    load = OwnLoad(lambda: clocks["wall"], lambda: clocks["cpu"])

    def after(seconds, cpu):
        clocks["wall"] += seconds
        clocks["cpu"] += cpu
        return load.is_light()

    assert not after(0.5, 0)
    assert after(0.5, 0.1)
    assert after(0.1, 0.1), "One tap is no crowd."
    assert not after(1.9, 1)
    assert not after(0.1, 0), "A gap between taps is no lull."
    assert after(2, 0.1)


async def test_a_long_lull_does_not_hide_a_rush(server):
    clocks = {"wall": 0.0, "cpu": 0.0}
    server.bot.app.load = load = OwnLoad(lambda: clocks["wall"], lambda: clocks["cpu"])
    clocks["wall"] += 3600
    await server.tick()
    assert load.is_light()

    clocks["wall"] += 3600
    await server.tick()
    clocks["wall"] += 2
    clocks["cpu"] += 2
    assert not load.is_light()
