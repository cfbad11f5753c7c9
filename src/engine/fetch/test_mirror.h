#pragma once

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "base/system.h"
#include "base/user_folders.h"
#include "engine/fetch/catalogue.h"
#include "engine/fetch/source_plan.h"
#include "net/test_server.h"
#include "testing/support.h"

namespace tellurion {

// Stands in for every source, for this process and its children. It gives them a user's catalogue
// in which https://HOST/PATH has become /HOST/PATH on a loopback server, and refuses to start if
// any other address remains.
class TestMirror {
 public:
  TestMirror() {
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME"}) {
      setenv(variable, home_.path().c_str(), 1);
    }
    setenv("TELLURION_CACHE_MB", "0", 1);
    const Bytes builtIn = valueOf(readFile(dataDirectory() / "sources.json"));
    std::filesystem::create_directories(userDirectory(UserFiles::kSettings));
    std::ofstream(userCataloguePath())
        << filledIn({builtIn.begin(), builtIn.end()}, "https://", server.url("/"));
    guard(valueOf(loadCatalogue()));
  }

  void guard(const Catalogue& catalogue) const {
    for (const Source& source : catalogue.sources) {
      for (const auto& url :
           {source.url, source.indexUrl, source.regionalUrl, source.attributionUrl}) {
        if (!url.empty() && !url.starts_with(server.url("/"))) {
          throw std::runtime_error(url + " is not on the test's server");
        }
      }
    }
  }

  void serveText(const std::string& path, std::string_view text) {
    server.serve(path, Bytes(text.begin(), text.end()));
  }

  // How many requests so far had that in their address.
  std::size_t requestsFor(std::string_view part) const {
    return std::ranges::count_if(server.requests(), [&](const TestServer::Request& request) {
      return request.target.find(part) != std::string::npos;
    });
  }

  TestServer server;

 private:
  TemporaryFolder home_;
};

}  // namespace tellurion
