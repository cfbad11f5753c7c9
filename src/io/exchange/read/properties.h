#pragma once

#include <unordered_map>

#include "io/exchange/feature.h"
#include "io/exchange/read/roles.h"

namespace tellurion {

// The properties of one feature after another. What has a role is taken, and the rest become
// attributes. Features with the same keys share the work on them, and their list.
class Properties {
 public:
  // Takes the blanks that have a role: a table has a column for one that few of its rows use.
  void start(const Feature& feature);

  // Offers the role's values that are not blank to `use(text, column)`, until it returns true.
  template <class Use>
  bool take(Role role, Use use) {
    for (const RoleColumn& column : kind_->roles.of(role)) {
      if (isBlank(column) || !use(feature_->values[column.index].text, column)) continue;
      taken_[column.index] = static_cast<char>(!column.stays);
      return true;
    }
    return false;
  }

  bool has(Role role) const;
  void takeAll(Role role);
  void giveBack(Role role);

  bool isJson(const RoleColumn& column) const {
    return feature_->values[column.index].kind == PropertyKind::kJson;
  }
  const std::string& keyOf(const RoleColumn& column) const {
    return kind_->roles.keys[column.index];
  }
  scene::Attributes rest();

 private:
  struct Kind {
    Roles roles;
    std::unordered_map<std::string, scene::Attributes::Keys> lists;  // By which keys are taken.
  };

  bool isBlank(const RoleColumn& column) const {
    return tellurion::isBlank(feature_->values[column.index]);
  }

  const Feature* feature_ = nullptr;
  std::unordered_map<std::string, Kind> kinds_;  // By their keys, joined.
  Kind* kind_ = nullptr;
  std::string joined_, lastJoined_;
  std::string taken_;  // A flag for each key.
  std::vector<scene::Attributes::Value> values_;
};

}  // namespace tellurion
