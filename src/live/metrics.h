#pragma once

#include "live/server.h"

namespace tellurion::live {

struct Metric {
  const char* name;
  const char* help;
  bool counter;  // It only rises.
  double value;
};
std::vector<Metric> listOf(const ServerMetrics& metrics);

// In Prometheus's text format, as the node exporter's textfile collector reads it.
std::string prometheusText(const ServerMetrics& metrics, std::span<const Metric> more = {});

// One line for people. Its rates are since `before`.
std::string statusLine(const ServerMetrics& now, const ServerMetrics& before);

}  // namespace tellurion::live
