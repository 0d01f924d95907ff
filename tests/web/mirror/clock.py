"""The race clock through late readings and pauses. Times are in eighths of a second, which floats hold exactly."""

from albert_client.play.clock_sync import ClockSync
from albert_shared.protocol.events import RaceClock


def cases(rng):
    for _ in range(300):
        clock, now, steps, expected = None, 0, [], []
        for _ in range(12):
            now += rng.randrange(40) * 125
            late_by = rng.randrange(3000)
            reading = RaceClock(
                elapsed_ms=max(0, now - late_by), deadline_ms=rng.choice([None, 60_000]), paused=rng.random() < 0.2
            )
            clock = clock or ClockSync(reading, now / 1000)
            clock.follow(reading, now / 1000)
            later = now + rng.randrange(80) * 125 / 16
            steps.append([reading, now, later])
            expected.append([clock.stamp(later / 1000), clock.paused, clock.deadline_ms])
        yield {"given": steps, "expected": expected}
