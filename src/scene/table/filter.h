#pragma once

#include "scene/table/cells.h"

namespace tellurion::scene {

// Query::text, parsed.
class Filter {
 public:
  Filter(const Scene& scene, std::string_view text);

  bool passes(const Row& row, Cells& cells) const;

 private:
  struct Term {
    std::vector<Column> columns;  // Any one of them may pass. With none, it searches them all.
    std::string sign = ":";
    std::string word;  // Folded.
    std::string sortKey;
    bool isNumber = false;

    bool passes(std::string_view cell) const;
    bool passes(const Row& row, Cells& cells) const;
  };

  std::vector<Term> terms_;
};

}  // namespace tellurion::scene
