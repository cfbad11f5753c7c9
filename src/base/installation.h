// Where Tellurion's own files are. A build folder is laid out as an installation is, and either
// may be moved as a whole.
#pragma once

#include <filesystem>
#include <string_view>

namespace tellurion {

// Such as "0.1.0".
const char* version();

// The folder that holds bin, lib and share. It is found from the file that this code was loaded
// from: a program, the shared library or a plug-in.
const std::filesystem::path& installationDirectory();

// share/tellurion in it, whatever $TELLURION_DATA says.
std::filesystem::path sharedDirectory();

// The library that tellurion_plugin makes under that name, for loadSymbol.
std::filesystem::path pluginPath(std::string_view name);

}  // namespace tellurion
