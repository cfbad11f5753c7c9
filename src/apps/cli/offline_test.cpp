// Nothing that a file names may reach the network.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "apps/cli/test_program.h"
#include "io/test_rasters.h"

namespace tellurion {
namespace {

// Counts the connections to a loopback port of its own, and hangs up on each.
class Listener {
 public:
  Listener() {
    socklen_t size = sizeof address_;
    if (bind(socket_, address(), size) != 0 || listen(socket_, 16) != 0 ||
        getsockname(socket_, address(), &size) != 0) {
      throw std::runtime_error("cannot listen on loopback");
    }
    thread_ = std::thread([this] {
      for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) {
        ++connections_;
      }
    });
  }
  ~Listener() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  int port() const { return ntohs(address_.sin_port); }
  int connections() const { return connections_; }

  void callAndAwaitHangUp() {
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    char byte = 0;
    EXPECT_EQ(connect(client, address(), sizeof address_), 0);
    EXPECT_EQ(read(client, &byte, 1), 0);
    close(client);
  }

 private:
  sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address_{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  std::atomic<int> connections_ = 0;
  std::thread thread_;
};

std::string virtualRaster(const std::string& source) {
  return fmt::format(
      R"(<VRTDataset rasterXSize="64" rasterYSize="48"><SRS>EPSG:4326</SRS>
           <GeoTransform>11, 0.001, 0, 48.2, 0, -0.001</GeoTransform>
           <VRTRasterBand dataType="Float32" band="1"><SimpleSource>
             <SourceFilename>{}</SourceFilename><SourceBand>1</SourceBand>
           </SimpleSource></VRTRasterBand></VRTDataset>)",
      source);
}

using Offline = ProgramTest;

TEST_F(Offline, RemoteSourcesAreRefusedWithoutAConnection) {
  Listener listener;
  const std::string host = fmt::format("127.0.0.1:{}", listener.port());
  const std::string url = "http://" + host;
  // Were the guard to fail, these would keep the cloud clients on the listener too.
  environment = {"AWS_S3_ENDPOINT=" + host, "AWS_HTTPS=NO", "AWS_VIRTUAL_HOSTING=FALSE",
                 "AWS_NO_SIGN_REQUEST=YES", "no_proxy=*"};
  const std::string service = writeText(
      folder / "service.xml",
      fmt::format(
          R"(<GDAL_WMS><Service name="TMS"><ServerUrl>{}/${{z}}/${{x}}/${{y}}.png</ServerUrl>
        </Service><DataWindow><UpperLeftX>11</UpperLeftX><UpperLeftY>48</UpperLeftY>
        <LowerRightX>12</LowerRightX><LowerRightY>47</LowerRightY><TileLevel>1</TileLevel>
        <TileCountX>1</TileCountX><TileCountY>1</TileCountY></DataWindow>
        <Projection>EPSG:4326</Projection></GDAL_WMS>)",
          url));

  const std::vector<std::string> sources{
      url + "/a.tif",
      "/vsicurl/" + url + "/a.tif",
      "/vsicurl/" + host + "/a.tif",
      "/vsicurl?url=http%3A%2F%2F" + host + "/a.tif",
      "/vsicurl_streaming/" + host + "/a.tif",
      "/vsizip//vsicurl/" + host + "/a.zip/a.tif",
      "/vsis3/bucket/a.tif",
      "NETCDF:\"" + url + "/a.nc\":z",
      "FITS:\"http:" + host + "/a.fits\":1",
      "WMTS:" + host,
      fmt::format("PG:host=127.0.0.1 port={} dbname=a table=b", listener.port()),
      service};
  for (const std::string& source : sources) {
    writeText(folder / "remote.vrt", virtualRaster(source));
    EXPECT_THAT(refusal(1, {"height", "remote.vrt", "--at", "48.18,11.03"}),
                testing::HasSubstr("remote.vrt"));
    // Named by the user, a plain address is an input.
    if (source != sources.front()) refusal(1, {"info", source});
    ASSERT_EQ(listener.connections(), 0) << source;
  }
  refusal(2, {"info", writeRaster(folder / "bare.tif", {.crs = ""}), "--crs", url + "/crs"});
  EXPECT_EQ(listener.connections(), 0);

  listener.callAndAwaitHangUp();
  EXPECT_EQ(listener.connections(), 1);
}

TEST_F(Offline, ProjFetchesNoGridsWhateverTheEnvironmentSays) {
  const Listener listener;
  environment = {"PROJ_NETWORK=ON", "PROJ_USER_WRITABLE_DIRECTORY=" + folder.path().string(),
                 fmt::format("PROJ_NETWORK_ENDPOINT=http://127.0.0.1:{}", listener.port()),
                 "no_proxy=*"};
  writeRaster(folder / "gb.tif", {.crs = "EPSG:27700", .transform{{32e4, 50, 0, 51e4, 0, -50}}});
  EXPECT_EQ(run({"height", "gb.tif", "--at", "NY 210 090"}).status, 0);
  EXPECT_EQ(listener.connections(), 0);
}

TEST_F(Offline, LocalSourcesAreFollowed) {
  writeText(folder / "local.vrt", virtualRaster(writeRaster(folder / "a.tif")));
  EXPECT_THAT(run({"height", "local.vrt", "--at", "48.1895,11.0205"}).out,
              testing::HasSubstr("540.00 m msl"));
}

}  // namespace
}  // namespace tellurion
