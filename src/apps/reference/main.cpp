// write-reference MAN BASH ZSH FISH
#include "apps/cli/command.h"
#include "apps/cli/report.h"
#include "apps/reference/reference.h"
#include "base/wire.h"

int main(int argc, char** argv) {
  using namespace tellurion;
  constexpr std::array kWriters{reference::manPage, reference::bashCompletion,
                                reference::zshCompletion, reference::fishCompletion};
  if (argc != 1 + kWriters.size()) return reportError({ErrorKind::kUsage, "Give four files."});
  return withCommandSyntaxes([&](reference::Commands commands) {
    for (std::size_t i = 0; i < kWriters.size(); ++i) {
      const auto written = writeFileAtomically(argv[i + 1], bytesIn(kWriters[i](commands)));
      if (!written) return reportError(written.error());
    }
    return 0;
  });
}
