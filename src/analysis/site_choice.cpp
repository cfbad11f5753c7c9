#include "analysis/site_choice.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/vectorised.h"

namespace tellurion {
namespace {

// The exact search gives up after comparing this many words. It is no time, so that every machine
// chooses alike.
constexpr double kMostWords = 3e9;
// A gain must be this much greater to count as greater, as sums in another order round otherwise.
constexpr double kBetter = 1 + 1e-12;

TELLURION_VECTORISED int countNew(const std::uint64_t* words, const std::uint64_t* covered,
                                  int count) {
  int added = 0;
  for (int i = 0; i < count; ++i) added += std::popcount(words[i] & ~covered[i]);
  return added;
}

class Chooser {
 public:
  Chooser(std::span<const CellSet> covers, const std::function<double(int)>& weightOfRow,
          std::stop_token stop)
      : covers_(covers), stop_(std::move(stop)) {
    for (const CellSet& cover : covers) words_ = around(words_, cover.words());
    covered_.resize(cellCount(words_));
    for (int y = 0; y < words_.height; ++y)
      weights_.push_back(weightOfRow ? weightOfRow(words_.y + y) : 1);
  }

  SiteChoice choose(std::size_t count) {
    while (best_.size() < count && !stop_.stop_requested()) {
      best_.push_back(bestBeside(best_).site);
      cover(best_.back());
    }
    while (improveBySwaps()) {
    }
    bestWeight_ = coverOnly(best_);
    coverOnly({});
    std::vector<Candidate> all;
    all.reserve(covers_.size());
    for (std::size_t site = 0; site < covers_.size(); ++site) all.push_back({0, site});
    compared_ = 0;
    const bool proven = search(all, count, 0);
    std::ranges::sort(best_);
    return {best_, proven};
  }

 private:
  struct Candidate {
    double gain;
    std::size_t site;
  };

  // Calls `visit(own words, covered words, weight)` for each row of a site.
  template <class Visit>
  void forEachRow(std::size_t site, Visit visit) {
    const Window& words = covers_[site].words();
    for (int y = words.y; y < words.y + words.height && words.width > 0; ++y) {
      visit(
          covers_[site].row(y),
          std::span(
              &covered_[static_cast<std::size_t>(y - words_.y) * words_.width + words.x - words_.x],
              words.width),
          weights_[y - words_.y]);
    }
    compared_ += static_cast<double>(cellCount(words)) + 16.0 * words.height + 64;
  }

  double gainOf(std::size_t site) {
    double gain = 0;
    forEachRow(site,
               [&](const std::uint64_t* own, std::span<std::uint64_t> covered, double weight) {
                 gain += weight * countNew(own, covered.data(), static_cast<int>(covered.size()));
               });
    return gain;
  }

  void cover(std::size_t site) {
    forEachRow(site, [](const std::uint64_t* own, std::span<std::uint64_t> covered, double) {
      for (std::uint64_t& word : covered) word |= *own++;
    });
  }

  double coverOnly(const std::vector<std::size_t>& sites) {
    std::ranges::fill(covered_, 0);
    double weight = 0;
    for (const std::size_t site : sites) {
      weight += gainOf(site);
      cover(site);
    }
    return weight;
  }

  Candidate bestBeside(const std::vector<std::size_t>& taken) {
    std::vector<bool> isTaken(covers_.size());
    for (const std::size_t site : taken) isTaken[site] = true;
    Candidate best{-1, 0};
    for (std::size_t site = 0; site < covers_.size(); ++site) {
      if (isTaken[site]) continue;
      if (const double gain = gainOf(site); gain > best.gain * kBetter) best = {gain, site};
    }
    return best;
  }

  bool improveBySwaps() {
    bool improved = false;
    for (std::size_t i = 0; i < best_.size() && !stop_.stop_requested(); ++i) {
      std::vector<std::size_t> others = best_;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      coverOnly(others);
      if (const Candidate best = bestBeside(others); best.gain > gainOf(best_[i]) * kBetter) {
        best_[i] = best.site;
        improved = true;
      }
    }
    return improved;
  }

  // Branch and bound: sites never add more together than they would add alone. False if it gave up.
  bool search(std::vector<Candidate> open, std::size_t more, double weight) {
    if (more == 0) {
      if (weight > bestWeight_ * kBetter) std::tie(best_, bestWeight_) = std::pair(path_, weight);
      return true;
    }
    for (Candidate& candidate : open) candidate.gain = gainOf(candidate.site);
    std::ranges::stable_sort(open, std::greater(), &Candidate::gain);
    for (std::span rest(open); rest.size() >= more; rest = rest.subspan(1)) {
      double bound = weight;
      for (const Candidate& candidate : rest.first(more)) bound += candidate.gain;
      if (bound <= bestWeight_ * kBetter) break;
      if (compared_ > kMostWords || stop_.stop_requested()) return false;
      const auto [gain, site] = rest.front();
      std::vector<std::uint64_t> before;
      forEachRow(site, [&](auto, auto covered, double) {
        before.insert(before.end(), covered.begin(), covered.end());
      });
      cover(site);
      path_.push_back(site);
      if (!search({rest.begin() + 1, rest.end()}, more - 1, weight + gain)) return false;
      path_.pop_back();
      forEachRow(site, [next = before.data()](auto, auto covered, double) mutable {
        for (std::uint64_t& word : covered) word = *next++;
      });
    }
    return true;
  }

  std::span<const CellSet> covers_;
  std::stop_token stop_;
  Window words_{};
  std::vector<std::uint64_t> covered_;
  std::vector<double> weights_;
  std::vector<std::size_t> best_, path_;
  double bestWeight_ = 0, compared_ = 0;
};

}  // namespace

Result<SiteChoice> chooseSites(std::span<const CellSet> covers, std::size_t count,
                               const std::function<double(int)>& weightOfRow,
                               const std::stop_token& stop) {
  SiteChoice choice = Chooser(covers, weightOfRow, stop).choose(std::min(count, covers.size()));
  if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
  return choice;
}

}  // namespace tellurion
