-- Rooms have ids, and ids are never used again.

UPDATE rooms SET record = json_set(record, '$.id', rowid);
UPDATE running_races SET terms = json_set(
    terms, '$.room_id', coalesce((SELECT rowid FROM rooms WHERE code = json_extract(terms, '$.room')), 0)
);
ALTER TABLE races ADD COLUMN room_id INTEGER;

CREATE TABLE last_ids (room INTEGER NOT NULL, race INTEGER NOT NULL);
INSERT INTO last_ids VALUES (
    (SELECT coalesce(max(rowid), 0) FROM rooms),
    max((SELECT coalesce(max(id), 0) FROM races), (SELECT coalesce(max(id), 0) FROM running_races))
);
