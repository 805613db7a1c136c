-- A review that is a bare list of moves becomes {"moves": [...]}. In such a list a chance of 0 or 1
-- may be a rounded estimate, so the two chances of each move are kept just short of certain.
UPDATE reviews SET findings = (
    SELECT json_object('moves', json_group_array(json_set(
        value,
        '$[4]', min(max(json_extract(value, '$[4]'), 0.0001), 0.9999),
        '$[6]', min(max(json_extract(value, '$[6]'), 0.0001), 0.9999)
    )))
    FROM json_each(findings)
)
WHERE findings LIKE '[%';
