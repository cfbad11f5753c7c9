-- Joins GeoNames and Natural Earth into the inputs of pack-places. scripts/make-base-data runs it
-- on a database that holds Natural Earth's tables, in a folder with the files that it names.
.bail on
.mode ascii
.separator "\t" "\n"
CREATE TABLE towns (id, name, ascii, others, lat REAL, lon REAL, class, code, country, countries,
                    admin1, admin2, admin3, admin4, people INTEGER, height, dem, zone, day);
.import cities500.txt towns
.mode tabs

CREATE TABLE regions (code PRIMARY KEY, name, others);
INSERT OR IGNORE INTO regions
  SELECT code, name, names FROM countries WHERE code <> '-99' ORDER BY people DESC;
-- Natural Earth counts these as parts of other countries.
INSERT OR IGNORE INTO regions VALUES
  ('BQ', 'Caribbean Netherlands', 'BQ'), ('CC', 'Cocos Islands', 'CC'),
  ('CX', 'Christmas Island', 'CX'), ('GF', 'French Guiana', 'GF'), ('GP', 'Guadeloupe', 'GP'),
  ('MQ', 'Martinique', 'MQ'), ('RE', 'Réunion', 'RE'), ('SJ', 'Svalbard and Jan Mayen', 'SJ'),
  ('TK', 'Tokelau', 'TK'), ('YT', 'Mayotte', 'YT');
INSERT INTO regions SELECT value ->> 'code', value ->> 'name', ''
  FROM json_each(CAST(readfile('admin1.json') AS TEXT));
-- The first level of the United Kingdom is only its four nations, so it also gets its counties.
INSERT INTO regions SELECT value ->> 'code', value ->> 'name', ''
  FROM json_each(CAST(readfile('admin2.json') AS TEXT)) WHERE value ->> 'code' LIKE 'GB.%';

-- The regions' names are newer than the towns, and some countries have redrawn theirs since. So a
-- town takes the code that it has in the newer list, or that most of its old region has there.
CREATE TABLE newer AS SELECT value ->> 'name' AS name, value ->> 'country' AS country,
    round(value ->> 'lat', 1) AS lat, round(value ->> 'lng', 1) AS lon, value ->> 'admin1' AS admin1
  FROM json_each(CAST(readfile('cities.json') AS TEXT));
CREATE INDEX newer_by_name ON newer (name, country);
ALTER TABLE towns ADD COLUMN new_admin1;
UPDATE towns SET new_admin1 = (SELECT admin1 FROM newer n WHERE n.name = towns.name
  AND n.country = towns.country AND n.lat = round(towns.lat, 1) AND n.lon = round(towns.lon, 1));
CREATE TABLE moves AS SELECT country, admin1, new_admin1, max(n) FROM (
    SELECT country, admin1, new_admin1, count(*) AS n FROM towns WHERE new_admin1 IS NOT NULL
    GROUP BY 1, 2, 3) GROUP BY 1, 2;
CREATE INDEX moves_by_code ON moves (country, admin1);
UPDATE towns SET admin1 = coalesce(new_admin1, (SELECT new_admin1 FROM moves m
  WHERE m.country = towns.country AND m.admin1 = towns.admin1), admin1);
ALTER TABLE towns DROP COLUMN new_admin1;
-- Otherwise its usual name would find the state.
UPDATE towns SET name = 'New York', others = others || ',' || name WHERE name = 'New York City';
CREATE INDEX towns_by_name ON towns (name, country);

-- Natural Earth knows a region's other names, where it draws the same region as GeoNames.
CREATE TABLE same AS SELECT r.code, s.rowid AS state FROM states s JOIN regions r
  ON r.code BETWEEN s.country || '.' AND s.country || '/'
  AND (r.name IN (s.name, s.own_name, s.geonames_name)
       OR r.code = s.code AND instr(s.names, substr(r.name, 1, 4))
          AND s.code IN (SELECT code FROM states GROUP BY 1 HAVING count(*) = 1));
UPDATE regions SET others = s.aliases FROM same JOIN states s ON s.rowid = same.state
  WHERE same.code = regions.code;
UPDATE states SET names = names || '|' || r.name FROM same JOIN regions r USING (code)
  WHERE same.state = states.rowid;

CREATE TABLE features AS
  SELECT 'country' AS kind, lat, lon, importance, size, '' AS region, name, names FROM countries
  UNION ALL SELECT kind, lat, lon, importance, size, '', name, names FROM nature
  -- A region yields to the city that it is named after.
  UNION ALL SELECT 'state', lat, lon, min(importance, coalesce((SELECT 0.14 * log10(max(people))
      FROM towns t WHERE t.name IN (s.name, s.own_name) AND t.country = s.country
      AND t.code LIKE 'PPL_' AND people > 20000), 1)), size, country, name, names FROM states s
  -- The regions that only GeoNames has lie amid their towns.
  UNION ALL SELECT 'state', avg(lat), avg(lon), min(0.115 * log10(sum(people) + 1000), 0.84),
      1.2e5 * max(max(lat) - min(lat), 0.2), country, r.name, ''
    FROM towns t JOIN regions r ON r.code = country || '.' || admin1
    WHERE r.code NOT IN (SELECT code FROM same) GROUP BY r.code HAVING max(lon) - min(lon) < 90;

.once towns.txt
SELECT * FROM towns;
.once regions.tsv
SELECT code || char(9) || replace(name, ',', '') || coalesce((
    SELECT char(9) || group_concat(value, char(9)) FROM (
      SELECT DISTINCT value FROM json_each('[' || replace(json_quote(others), '|', '","') || ']')
      WHERE value NOT IN ('', '-99', name))), '')
  FROM regions ORDER BY code;
.once features.tsv
SELECT kind, lat, lon, importance, size, region, name, replace(replace(names, char(10), '|'), '|', char(9))
  FROM features WHERE name <> '';
