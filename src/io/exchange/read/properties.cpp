#include "io/exchange/read/properties.h"

#include <algorithm>

namespace tellurion {

void Properties::start(const Feature& feature) {
  feature_ = &feature;
  joined_.clear();
  // UTF-8 has no such byte.
  for (const std::string_view key : feature.keys) joined_.append(key) += '\xFF';
  if (kind_ == nullptr || joined_ != lastJoined_) {
    auto known = kinds_.find(joined_);
    if (known == kinds_.end()) known = kinds_.emplace(joined_, Kind{Roles(feature.keys)}).first;
    kind_ = &known->second;
    std::swap(joined_, lastJoined_);
  }
  taken_.assign(feature.keys.size(), 0);
  for (std::size_t role = 0; role < kRoles; ++role) giveBack(static_cast<Role>(role));
}

bool Properties::has(Role role) const {
  return !std::ranges::all_of(kind_->roles.of(role),
                              [&](const RoleColumn& column) { return isBlank(column); });
}

void Properties::takeAll(Role role) {
  for (const RoleColumn& column : kind_->roles.of(role)) taken_[column.index] = 1;
}

void Properties::giveBack(Role role) {
  for (const RoleColumn& column : kind_->roles.of(role)) {
    taken_[column.index] = static_cast<char>(!column.stays && isBlank(column));
  }
}

scene::Attributes Properties::rest() {
  values_.clear();
  for (std::size_t i = 0; i < taken_.size(); ++i) {
    if (taken_[i] == 0) values_.push_back(feature_->values[i]);
  }
  if (values_.empty()) return {};
  scene::Attributes::Keys& list = kind_->lists[taken_];
  if (!list) {
    std::vector<std::string> keys;
    for (std::size_t i = 0; i < taken_.size(); ++i) {
      if (taken_[i] == 0) keys.push_back(kind_->roles.keys[i]);
    }
    list = std::make_shared<const std::vector<std::string>>(std::move(keys));
  }
  return {list, values_};
}

}  // namespace tellurion
