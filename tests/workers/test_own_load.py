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
