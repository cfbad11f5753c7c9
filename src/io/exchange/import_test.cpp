#include "base/wire.h"
#include "io/exchange/data_uri.h"
#include "io/exchange/read/inertial_frame.h"
#include "io/exchange/test_exchange.h"
#include "io/zip_archive.h"
#include "scene/motion.h"
#include "scene/node.h"
#include "scene/paths.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using scene::Drawing;
using scene::Ring;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

using Import = ExchangeTest;

auto onLine(int line) {
  return Field(&Skipped::line, line);
}

scene::Time at(std::string_view text) {
  return *scene::timeIn(text);
}

std::string picture() {
  const Bytes png = valueOf(encodePng(Image(4, 4, {255, 0, 0, 255})));
  return {png.begin(), png.end()};
}

TEST_F(Import, TablesAreReadAsPeopleSaveThem) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string_view("name\tlat\tlon\r\nBern\t46.95\t7.45\r\n"))
    utf16 += {c, '\0'};
  for (const std::string& text : std::vector<std::string>{
           "Bern;46,95;7,45", "Teams, May\nBern;46,95;7,45\n", utf16,
           "sep=|\nNAME|LATITUDE [deg]|LONGITUDE [deg]\n\nBern|46.95|7.45\n||\n",
           "Teams by position, May\n\nName;Breite;Länge\nBern;46,95;7,45\n",
           "name,lat,lon\nBern,46°57'00\"N,7°27'00\"E\n", "name,Lat/Lon\nBern,\"46.95, 7.45\"\n",
           "name,MGRS\nBern,32T LT 82051 00774\n", "Bern,32TLT8205100774\n",
           "name,zone,easting,northing\nBern,32T,382051,5200774\n",
           "WKT,name\nPOINT (7.45 46.95),Bern\n", "name,gpsLat,gpsLon\nBern,46.95,7.45\n"}) {
    const auto items = read("a.csv", text);
    ASSERT_EQ(items.size(), 1U) << text;
    EXPECT_EQ(items[0].name, "Bern") << text;
    EXPECT_LT(metresFrom(items[0].position, 46.95, 7.45), 2) << text;
    EXPECT_THAT(warnings, IsEmpty()) << text;
  }
}

// The Ordnance Survey's worked example, Caister water tower.
TEST_F(Import, ProjectedTablesNeedTheirSystem) {
  const std::string text = "name;Easting (m);Northing (m)\nCaister;651 409,9;313 177,3\n";
  EXPECT_THAT(refusal("a.csv", text), AllOf(HasSubstr("line 2"), HasSubstr("--crs")));
  EXPECT_LT(metresFrom(read("a.csv", text, {.crs = "EPSG:27700"})[0].position, 52.65798, 1.71605),
            5);
  write("a.prj", "EPSG:27700");
  EXPECT_LT(metresFrom(read("a.csv", text)[0].position, 52.65798, 1.71605), 5);
  EXPECT_THAT(refusal("a.csv", "easting;northing\n651,409;313,177\n"), HasSubstr("651,409"));
  EXPECT_THAT(refusal("b.csv", "zone,easting,northing\n32,382051,5200774\n"), HasSubstr("32south"));
}

TEST_F(Import, HemispheresMayHaveColumnsOfTheirOwn) {
  EXPECT_EQ(read("a.csv", "lat,NS,lon,EW\n33.5,S,70.25,W\n")[0].position.place,
            latLon(-33.5, -70.25));
}

TEST_F(Import, TitlesGiveHemispheresOrderAndMinutes) {
  for (const char* text :
       {"Lat (S),Long (W)\n33.5,70.25", "Latitude °S,Longitude°W\n33.5,70°15'",
        "lat_south,lon_west\n33.5S,70.25", "Lat (°N),Lon (°E)\n-33.5,-70.25",
        "Lat (N/S),Lon (west negative)\n-33.5,-70.25", "lat_s,lon_s\n-33.5,-70.25",
        "Site's lat,Lon\n-33.5,-70.25", "id,\"lon,lat\"\nA,\"-70.25,-33.5\"",
        "\"lon,lat\"\n\"-70.25,-33.5\"", "id;lonlat\nA;-70,25 -33,5",
        "id,Lat S / Long W\nA,33.5 70.25", "Lat deg,Lat min,Lon deg,Lon min\n-33,30,-70,15.0",
        "lat_d,lat_m,lat_s,NS,lon_d,lon_m,lon_s,EW\n33,30,0,S,70,15,,W",
        "Lat (S);min;sec;Lon (W);min;sec\n33;29;59,9999;70;15;0",
        "lat,lon,lat_min,lon_min\n-33.5,-70.25,-34,-71"}) {
    const auto items = read("a.csv", text);
    ASSERT_EQ(items.size(), 1U) << text;
    EXPECT_LT(metresFrom(items[0].position, -33.5, -70.25), 0.01) << text;
    EXPECT_THAT(warnings, IsEmpty()) << text;
  }
  EXPECT_EQ(read("a.csv", "id,lon/lat\nA,151 -33\n")[0].position.place, latLon(-33, 151));
  EXPECT_EQ(read("a.csv", "Lat N,Lon W\n54,3\n54,-3\n54,3E\n")[0].position.place, latLon(54, -3));
  EXPECT_THAT(skipped, ElementsAre(onLine(3), onLine(4)));
  EXPECT_THAT(warnings[0], AllOf(HasSubstr("'-3'"), HasSubstr("says west")));
}

TEST_F(Import, MinutesTakeTheSignOfTheirDegrees) {
  const auto items = read(
      "a.csv", "Lat deg,Lat min,Lon deg,Lon min\n51,30,-0,15\n51,30,0,-15\n51,75,0,0\n51.5,30,0,0");
  ASSERT_EQ(items.size(), 2U);
  for (const scene::Item& item : items) EXPECT_EQ(item.position.place, latLon(51.5, -0.25));
  EXPECT_EQ(attribute(items[0], "Lat min"), "(none)");
  EXPECT_THAT(skipped, ElementsAre(onLine(4), onLine(5)));
}

TEST_F(Import, SwappedColumnsAreNamed) {
  EXPECT_THAT(refusal("a.csv", "lat,lon\n-122.3,47.6\n-71,42.3\n-105,39\n"), HasSubstr("swapped"));
  EXPECT_THAT(refusal("a.csv", "lat,lon\n-122.3,47.6\n"), HasSubstr("swapped"));
  EXPECT_EQ(read("a.csv", "lat,lon\n-122.3,47.6\n42.3,-71\n39,-105\n").size(), 2U);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("line 2"), HasSubstr("swapped"))));
}

TEST_F(Import, LengthsMayBeInMiles) {
  for (const char* text : {"lat,lon,Radius (miles)\n1,2,2", "lat,lon,radius_mi\n1,2,2",
                           "lat,lon,radius\n1,2,2 Mile"}) {
    const auto items = read("a.csv", text);
    ASSERT_NE(items[0].as<Ring>(), nullptr) << text;
    EXPECT_DOUBLE_EQ(items[0].as<Ring>()->outerMetres, 2 * 5280 * 0.3048) << text;
  }
}

TEST_F(Import, GarminRoutesKeepTheirShape) {
  const auto items = read("a.gpx", R"(<gpx><rte>
    <rtept lat="1" lon="1"><name>A</name><desc>park here</desc><extensions><gpxx:RoutePointExtension>
      <gpxx:Subclass>00</gpxx:Subclass><gpxx:rpt lat="1" lon="1"/><gpxx:rpt lat="1" lon="2"/>
      <gpxx:rpt lat="2" lon="2"/><gpxx:rpt lat="2" lon="3"/></gpxx:RoutePointExtension></extensions></rtept>
    <rtept lat="2" lon="3"><name>B</name></rtept></rte></gpx>)");
  const Drawing& route = *items[0].as<Drawing>();
  EXPECT_EQ(route.figure.lines[0],
            (scene::Path{{latLon(1, 1)}, {latLon(1, 2)}, {latLon(2, 2)}, {latLon(2, 3)}}));
  EXPECT_THAT(route.waypointNames, ElementsAre("A", "", "", "B"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("descriptions")));
}

TEST_F(Import, CellsStayAsWritten) {
  const auto items =
      read("a.csv", "id;serial;kg;lat;lon\n007;12345678901234567890;1,50;1,5;2,5\n12;1;;1,5;2,5\n");
  EXPECT_EQ(items[0].attributes.find("id"), scene::Attributes::Value{"007"});
  EXPECT_EQ(items[1].attributes.find("id"), scene::Attributes::Value{"12"});
  EXPECT_EQ(attribute(items[0], "serial"), "12345678901234567890");
  EXPECT_EQ(items[0].attributes.find("kg"),
            (scene::Attributes::Value{"1.50", scene::Attributes::Kind::kJson}));
}

TEST_F(Import, BadRowsAreReportedByLine) {
  const auto items = read(
      "a.csv",
      "name,lat,lon\n\"two\nlines\",1,2\n\n\"stray,3,4\nB,north,3\nC,95,3\nTotal,5,6\n\"D\",,\n");
  EXPECT_EQ(items.size(), 3U);
  EXPECT_THAT(skipped, ElementsAre(onLine(6), onLine(7), onLine(9)));
  EXPECT_THAT(warnings[0], AllOf(HasSubstr("a.csv, line 6"), HasSubstr("north")));
}

TEST_F(Import, OtherEncodingsMustBeNamed) {
  const std::string text = "name;lat;lon\nZ\xFCrich;47,37;8,54\n";
  EXPECT_THAT(refusal("a.csv", text), AllOf(HasSubstr("line 2"), HasSubstr("UTF-8")));
  EXPECT_EQ(read("a.csv", text, {.encoding = "windows-1252"})[0].name, "Zürich");
  EXPECT_EQ(read("a.gpx",
                 "<?xml version='1.0' encoding='ISO-8859-1'?><gpx><wpt lat='1' "
                 "lon='2'><name>Z\xFCrich</name></wpt></gpx>")[0]
                .name,
            "Zürich");
}

TEST_F(Import, ColumnsGiveARingItsSensor) {
  const auto items =
      read("a.csv",
           "lat,lon,radius_m,coverage,sensor_height_m,Target height (ft)\n"
           "1,2,900,TRUE,12,100\n1,2,900,yes,,\n1,2,900,false,12,\n1,2,900,wide,,\n");
  ASSERT_EQ(items.size(), 4U);
  EXPECT_EQ(items[0].as<Ring>()->sensor, (scene::Sensor{12, {30.48, Datum::kGround}}));
  EXPECT_EQ(items[1].as<Ring>()->sensor, scene::Sensor());
  EXPECT_FALSE(items[2].as<Ring>()->sensor);
  EXPECT_EQ(attribute(items[2], "sensor_height_m"), "12");
  EXPECT_EQ(attribute(items[3], "coverage"), "wide");
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("line 5"), HasSubstr("wide"))));
}

TEST_F(Import, ColumnsMakeRingsMotionAndLooks) {
  const auto items = read("a.csv",
                          "name,lat,lon,Radius "
                          "(km),inner_radius_m,bearing,sweep,speed_mps,course_deg,SIDC,colour,"
                          "elevation_ft,alt_agl,model,layer\n"
                          "A,1,2,1.5,200,90,60,,,,red,,,,Sectors\n"
                          "B,1,2,,,,,12,270,SFGPUCI----D,,1000,,jeep.glb,Teams / North\n"
                          "C,1,2,wide,,,,,,,,,120,,\n");
  ASSERT_EQ(items.size(), 3U);
  EXPECT_EQ(
      *items[1].as<Ring>(),
      (Ring{
          .innerMetres = 200, .outerMetres = 1500, .bearing = Degrees(90), .sweep = Degrees(60)}));
  EXPECT_EQ(items[1].style.stroke, (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(*items[2].motion, (scene::Motion{12, Degrees(270)}));
  EXPECT_EQ(items[2].symbol, "SFGPUCI----D");
  EXPECT_EQ(items[2].position.height, (StatedHeight{304.8, Datum::kSeaLevel}));
  EXPECT_TRUE(items[2].node->model->file.ends_with("/jeep.glb"));
  EXPECT_EQ(items[0].position.height, (StatedHeight{120, Datum::kGround}));
  EXPECT_FALSE(items[0].clamped);
  EXPECT_EQ(attribute(items[0], "Radius (km)"), "wide");
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("line 4"), HasSubstr("wide"))));
}

TEST_F(Import, GeoJsonHasStylesTimesAndCollections) {
  const auto items = read("a.geojson", R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "id": 7, "properties": {"title": "A", "marker-color": "#0f0", "tags": [1, null]},
     "geometry": {"coordinates": [7.45, 46.95, 590], "type": "Point"}},
    {"type": "Feature", "properties": null, "geometry": null},
    {"type": "Feature", "properties": {"coordTimes": ["2025-06-01T09:00:00Z", "2025-06-01T12:00:00+02:00"]},
     "geometry": {"type": "LineString", "coordinates": [[1, 2], [1.01, 2]]}},
    {"type": "Feature", "properties": {"fill": "#0000ff", "stroke-width": 5},
     "geometry": {"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [0, 0]},
       {"type": "Polygon", "coordinates": [[[0, 0], [0.01, 0], [0, 0.01], [0, 0]]]}]}},
    {"type": "Feature", "geometry": {"type": "Point", "coordinates": [46.95, 97.45]}}]})");
  ASSERT_EQ(items.size(), 3U);
  EXPECT_THAT(skipped, ElementsAre(onLine(4), onLine(10)));
  EXPECT_EQ(items[0].name, "A");
  EXPECT_EQ(items[0].position, (scene::Position{latLon(46.95, 7.45), {590, Datum::kEllipsoid}}));
  EXPECT_EQ(items[0].style.stroke, (Rgba{0, 255, 0, 255}));
  EXPECT_EQ(attribute(items[0], "tags"), "[1,null]");
  EXPECT_EQ(attribute(items[0], "id"), "7");
  EXPECT_EQ(items[1].track->segments[0][1].time, at("2025-06-01T10:00:00Z"));
  EXPECT_EQ(items[2].style.fill, (Rgba{0, 0, 255, 153}));
  EXPECT_EQ(items[2].as<Drawing>()->figure.areas[0].outer.size(), 3U);
  EXPECT_EQ(items[2].as<Drawing>()->figure.points.size(), 1U);
}

TEST_F(Import, GeoJsonMayBeProjectedOrOneFeatureALine) {
  const auto items = read("a.json", R"({"type": "Point", "coordinates": [651409.9, 313177.3],
    "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::27700"}}})");
  EXPECT_LT(metresFrom(items[0].position, 52.65798, 1.71605), 5);
  const std::string point = R"({"type": "Point", "coordinates": [1, 2]})";
  EXPECT_EQ(read("a.geojsonl", point + "\n{\n" + point + "\n").size(), 2U);
  EXPECT_THAT(skipped, ElementsAre(onLine(2)));
}

// The geodesic between these ends passes 200 km further north.
TEST_F(Import, GeoJsonEdgesKeepToTheirParallel) {
  const auto items =
      read("a.geojson", R"({"type": "LineString", "coordinates": [[-123, 49], [-95, 49]]})");
  const scene::Path& line = items[0].as<Drawing>()->figure.lines[0];
  for (std::size_t i = 1; i < line.size(); ++i) {
    EXPECT_NEAR(scene::between(line[i - 1], line[i], 0.5).place.lat.degrees, 49, 1e-4);
  }
}

TEST_F(Import, KmlAltitudeModesAreKept) {
  std::string kml = "<kml><Document>";
  for (const char* mode : {"", "<altitudeMode>relativeToGround</altitudeMode>",
                           "<altitudeMode>absolute</altitudeMode>"}) {
    kml += fmt::format(
        "<Placemark><Point>{}<coordinates>7, 46, 1500</coordinates></Point></Placemark>", mode);
  }
  const scene::Scene plan = valueOf(import(write("a.kml", kml + "</Document></kml>")));
  std::vector<double> aboveSea;
  for (const scene::Item& item : itemsOf(plan)) {
    const StatedHeight height = positionAt(plan, item, {}).height;
    aboveSea.push_back(height.metres + (height.datum == Datum::kGround ? 1000 : 0));
    EXPECT_NE(height.datum, Datum::kEllipsoid);
  }
  EXPECT_THAT(aboveSea, ElementsAre(1000, 2500, 1500));
}

TEST_F(Import, KmlHasFoldersStylesTracksAndData) {
  const scene::Scene plan = valueOf(import(write("a.kml", R"(<kml><Document>
    <StyleMap id="m"><Pair><key>normal</key><styleUrl>#s</styleUrl></Pair></StyleMap>
    <Folder><name>Sectors</name><visibility>0</visibility><TimeSpan><begin>2025</begin></TimeSpan>
      <Placemark><styleUrl>#m</styleUrl><Style><LineStyle><width>4</width></LineStyle></Style>
        <description><![CDATA[<b>Steep</b><br>R &amp; D]]></description>
        <ExtendedData><Data name="team"><value>3</value></Data></ExtendedData>
        <Polygon><extrude>1</extrude><altitudeMode>relativeToGround</altitudeMode><outerBoundaryIs><LinearRing>
          <coordinates>0,0,9 1,0,9 0,1,9 0,0,9</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>
    </Folder>
    <Placemark><gx:MultiTrack><gx:Track><when>2025-01-01T00:00:00Z</when><when>2025-01-01T00:01:00Z</when>
      <gx:coord>1 2 3</gx:coord><gx:coord>4 5 6</gx:coord></gx:Track>
      <gx:Track><when>2025-01-02T00:00:00Z</when><gx:coord>7 8 9</gx:coord></gx:Track></gx:MultiTrack></Placemark>
    <NetworkLink><name>Live</name></NetworkLink>
    <Style id="s"><LineStyle><color>ff0000ff</color></LineStyle><PolyStyle><color>80ff0000</color></PolyStyle></Style>
    </Document></kml>)")));
  const scene::Layer& sectors = plan.layers.at(0).children.at(0);
  EXPECT_EQ(sectors.name, "Sectors");
  EXPECT_FALSE(sectors.visible);
  const scene::Item& area = *sectors.items->at(0);
  EXPECT_EQ(area.style,
            (scene::Style{.stroke = {255, 0, 0, 255}, .fill = {0, 0, 255, 128}, .width = 4}));
  EXPECT_TRUE(area.as<Drawing>()->extruded && !area.clamped);
  EXPECT_EQ(area.shownDuring->start, at("2025-01-01"));
  EXPECT_EQ(attribute(area, "description"), "Steep\nR & D");
  EXPECT_EQ(attribute(area, "team"), "3");
  const scene::Track& track = *plan.layers[0].items->at(0)->track;
  ASSERT_EQ(track.segments.size(), 2U);
  EXPECT_EQ(track.segments[0][1],
            (scene::Fix{at("2025-01-01T00:01:00Z"), {latLon(5, 4), {6, Datum::kSeaLevel}}}));
  EXPECT_THAT(skipped, ElementsAre(onLine(13)));
}

TEST_F(Import, PicturesComeOnlyFromTheFilesFolderOrArchive) {
  std::filesystem::create_directory(folder / "plan");
  write("plan/my icon.png", picture());
  std::filesystem::create_symlink(write("other.png", picture()), folder / "plan/link.png");
  const auto withIcon = [](const std::string& link) {
    return "<Placemark><Style><IconStyle><Icon><href>" + link +
           "</href></Icon></IconStyle></Style><Point><coordinates>1,2</coordinates></Point></"
           "Placemark>";
  };
  EXPECT_THAT(read("plan/a.kml", withIcon("my%20icon.png"))[0].symbol,
              testing::StartsWith("image:"));
  for (const std::string& link : std::vector<std::string>{
           "../other.png", folder / "other.png", "link.png", "https://icons.invalid/a.png"}) {
    EXPECT_EQ(read("plan/a.kml", withIcon(link))[0].symbol, "") << link;
    EXPECT_EQ(warnings.size(), 1U) << link;
  }
  const Bytes kmz =
      valueOf(zipped({{"in/b.kml", bytesIn(withIcon("../i.png"))}, {"i.png", bytesIn(picture())}}));
  EXPECT_THAT(read("a.kmz", std::string(kmz.begin(), kmz.end()))[0].symbol,
              testing::StartsWith("image:"));
}

TEST_F(Import, AGroundOverlayTurnsAnticlockwise) {
  write("map.png", picture());
  const auto items =
      read("a.kml", R"(<kml><GroundOverlay><Icon><href>map.png</href></Icon><LatLonBox>
    <north>60.01</north><south>59.99</south><east>10.04</east><west>9.96</west><rotation>90</rotation>
    </LatLonBox></GroundOverlay></kml>)");
  EXPECT_LT(metresFrom({items[0].as<scene::GroundImage>()->corners[0]}, 59.98, 10.02), 0.01);
}

TEST_F(Import, GpxHasWaypointsRoutesAndTracks) {
  const auto items = read("a.gpx", R"(<gpx>
    <wpt lat="1" lon="2"><ele>30</ele><name>Base</name><desc>Barn</desc></wpt>
    <rte><rtept lat="1" lon="2"><name>A</name></rtept><rtept lat="1" lon="3"/></rte>
    <trk><extensions><g:TrackExtension><g:DisplayColor>DarkBlue</g:DisplayColor></g:TrackExtension></extensions>
      <trkseg><trkpt lat="1" lon="2"><time>2025-06-01T09:00:00Z</time></trkpt>
        <trkpt lat="x" lon="2"/>
        <trkpt lat="1" lon="3"><time>2025-06-01T09:01:00Z</time></trkpt></trkseg>
      <trkseg><trkpt lat="1" lon="4"><time>2025-06-01T10:00:00Z</time></trkpt></trkseg></trk>
    <trk><trkseg><trkpt lat="1" lon="2"/><trkpt lat="1" lon="3"/></trkseg></trk></gpx>)");
  ASSERT_EQ(items.size(), 4U);
  EXPECT_EQ(items[0].position.height, (StatedHeight{30, Datum::kSeaLevel}));
  EXPECT_EQ(attribute(items[0], "description"), "Barn");
  EXPECT_THAT(items[1].as<Drawing>()->waypointNames, ElementsAre("A", ""));
  EXPECT_EQ(items[2].track->segments.size(), 2U);
  EXPECT_EQ(items[2].style.stroke, (Rgba{0, 0, 139, 255}));
  EXPECT_EQ(items[3].as<Drawing>()->figure.lines[0].size(), 2U);
  EXPECT_THAT(skipped, ElementsAre(onLine(6)));
}

// From Vallado's "Fundamentals of Astrodynamics and Applications". The time is UT1.
TEST(InertialFrame, AgreesWithVallado) {
  const Ecef fixed =
      ecefFromInertial({5102508.958, 6123011.401, 6378136.928}, at("2004-04-06T07:51:27.946Z"));
  EXPECT_LT(std::hypot(fixed.x + 1033479.383, fixed.y - 7901295.275, fixed.z - 6380356.596), 30);
}

// Twelve samples of a circle: chords between them would dip 240 km.
TEST_F(Import, CzmlFollowsItsInterpolation) {
  std::string samples;
  for (int i = 0; i <= 12; ++i) {
    const double angle = Degrees(30.0 * i).radians();
    samples += fmt::format("{}{},{},{},0", i > 0 ? "," : "", 500 * i, 7e6 * std::cos(angle),
                           7e6 * std::sin(angle));
  }
  const scene::Scene plan =
      valueOf(import(write("a.czml", R"([{"id": "document"}, {"id": "S", "position": {
    "epoch": "2000-01-01T12:00:00Z", "referenceFrame": "INERTIAL", "interpolationAlgorithm": "LAGRANGE",
    "interpolationDegree": 7, "cartesian": [)" +
                                         samples + "]}}]")));
  const scene::Position position =
      positionAt(plan, itemsOf(plan)[0], at("2000-01-01T12:00:00Z") + scene::Seconds(3125));
  EXPECT_NEAR(position.height.metres, 7e6 - 6378137, 200);
  // Greenwich was at 280.4606° then, and turns 360.9856° a day.
  EXPECT_NEAR(position.place.lon.degrees, 187.5 - 280.4606 - 360.9856 * 3125 / 86400, 0.005);
}

TEST_F(Import, CzmlHasShapesAndBillboards) {
  const auto items =
      read("a.czml", R"([{"id": "a", "position": {"cartographicDegrees": [7, 46, 100]},
      "availability": "2025-01-01T00:00:00Z/2025-01-02T00:00:00Z"},
    {"id": "a", "name": "Hut", "billboard": {"image": ")" +
                         dataUriOf(bytesIn(picture())) + R"("}},
    {"position": {"reference": "a#position"}, "ellipse": {"semiMajorAxis": 500, "semiMinorAxis": 500}},
    {"position": {"cartographicDegrees": [0, 0, 0]}, "ellipse": {"semiMajorAxis": 500, "semiMinorAxis": 100}},
    {"polyline": {"positions": {"cartographicDegrees": [0, 0, 0, 1, 1, 0]}, "width": 5,
                  "material": {"solidColor": {"color": {"rgbaf": [1, 0, 0, 1]}}}}},
    {"polygon": {"positions": {"cartographicDegrees": [0, 0, 0, 9, 0, 0, 0, 9, 0]}, "extrudedHeight": 50,
                 "holes": {"cartographicDegrees": [[1, 1, 0, 2, 1, 0, 1, 2, 0]]}}},
    {"id": "nowhere"}])");
  ASSERT_EQ(items.size(), 5U);
  EXPECT_EQ(items[0].name, "Hut");
  EXPECT_EQ(items[0].position, (scene::Position{latLon(46, 7), {100, Datum::kEllipsoid}}));
  EXPECT_THAT(items[0].symbol, testing::StartsWith("image:"));
  EXPECT_EQ(items[0].shownDuring->end, at("2025-01-02"));
  EXPECT_EQ(items[1].as<Ring>()->outerMetres, 500);
  EXPECT_EQ(items[1].position.place, latLon(46, 7));
  EXPECT_NEAR(metresFrom(items[2].as<Drawing>()->figure.areas[0].outer[0], 0, 0), 500, 1e-6);
  EXPECT_EQ(items[3].style.stroke, (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(items[4].as<Drawing>()->figure.areas[0].holes.size(), 1U);
  EXPECT_TRUE(items[4].as<Drawing>()->extruded);
  EXPECT_THAT(skipped, ElementsAre(onLine(10)));
}

TEST_F(Import, BadFilesGetOneClearError) {
  EXPECT_THAT(refusal("a.kml", "<kml>\n<Document>\n</kml>"),
              AllOf(HasSubstr("a.kml, line 3"), HasSubstr("XML")));
  EXPECT_THAT(refusal("a.gpx", "<kml/>"), HasSubstr("not GPX"));
  EXPECT_THAT(refusal("a.json", "{\"a\": 1}"), HasSubstr("not GeoJSON"));
  EXPECT_THAT(refusal("a.geojson", "{\"features\": [\n{\"a\": 1 2}]}"),
              HasSubstr("a.geojson, line 2"));
  EXPECT_THAT(refusal("a.geojson", std::string(200, '[') + std::string(200, ']')),
              HasSubstr("128"));
  std::string deep;
  for (int i = 0; i < 200; ++i) deep = std::string("<Folder>").append(deep).append("</Folder>");
  EXPECT_THAT(refusal("a.kml", deep), HasSubstr("128"));
  for (const char* name : {"b.csv", "b.kmz", "b.czml", "b.shp", "b.gpkg", "b.zip", "b.docx"}) {
    EXPECT_THAT(refusal(name, ""), HasSubstr(name));
    EXPECT_THAT(refusal(name, "no more than words"), HasSubstr(name));
  }
  std::filesystem::resize_file(folder / "b.csv", kMaxDocumentBytes + 1);
  EXPECT_THAT(errorOf(import(folder / "b.csv")).message, HasSubstr("2 GiB"));
}

TEST_F(Import, AGridOfHeightsIsNoTable) {
  EXPECT_TRUE(isImportable(write("a.txt", "name\tlat\tlon\nA\t1\t2\n")));
  EXPECT_FALSE(isImportable(
      write("a.txt", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n5 6\n")));
  EXPECT_FALSE(isImportable(write("a.txt", "7.5 46.5 1200\n7.6 46.5 1210\n")));
}

TEST_F(Import, CanBeCancelled) {
  std::stop_source stop;
  const ImportOptions options{.progress = [&](const Progress&) { stop.request_stop(); },
                              .stop = stop.get_token()};
  EXPECT_EQ(errorOf(import(write("a.csv", "lat,lon\n1,2\n3,4\n"), options)).kind,
            ErrorKind::kCancelled);
}

TEST_F(Import, PublicFilesHaveTheFeaturesThatGdalFinds) {
  SKIP_WITHOUT_TEST_DATA();
  std::vector files{testData("vector/simplestyles.geojson"),
                    testData("vector/dcbuildings/dcbuildings.shp"), testData("vector/zion.gpkg"),
                    testData("vector/15_rgi60_glacier_outlines.gpkg")};
  for (const char* kind : {"user/gpx", "user/kml", "user/csv"}) {
    for (const auto& entry : std::filesystem::directory_iterator(testData(kind)))
      files.push_back(entry);
  }
  for (const std::filesystem::path& file : files) {
    const auto placed =
        std::ranges::count_if(featuresByGdal(file), [&](const OGRFeatureUniquePtr& feature) {
          const OGRGeometry* geometry = feature->GetGeometryRef();
          return extensionOf(file) == ".csv" || (geometry != nullptr && geometry->IsEmpty() == 0);
        });
    EXPECT_TRUE(isImportable(file)) << file;
    const auto items = itemsOf(valueOf(import(file)));
    // GDAL gives the box of an overlay whose picture is on the network.
    const auto overlays = std::ranges::count_if(skipped, [](const Skipped& one) {
      return one.reason.find("ground overlay") != std::string::npos;
    });
    EXPECT_EQ(std::ssize(items) + overlays, placed) << file;
  }
}

// GDAL does not read CZML. The counts are jq's, of the packets with a position.
TEST_F(Import, PublicCzmlHasItsEntities) {
  SKIP_WITHOUT_TEST_DATA();
  EXPECT_EQ(itemsOf(valueOf(import(testData("user/czml/Vehicle.czml")))).size(), 1U);
  const auto items = itemsOf(valueOf(import(testData("user/czml/simple.czml"))));
  EXPECT_EQ(items.size(), 6U);
  EXPECT_EQ(skipped.size(), 3U);
  const auto station = std::ranges::find(items, "ISS", &scene::Item::name);
  for (const scene::Fix& fix : station->track->segments.at(0)) {
    ASSERT_NEAR(fix.position.height.metres, 400e3, 35e3);
    ASSERT_LT(std::abs(fix.position.place.lat.degrees), 51.9);
  }
}

}  // namespace
}  // namespace tellurion
