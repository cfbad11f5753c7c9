#include "astro/time_scales.h"

#include <erfa.h>
#include <erfam.h>

namespace tellurion::astro {
namespace {

// TAI - UTC, in seconds.
double leapSeconds(double utcDays) {
  int year = 0;
  int month = 0;
  int day = 0;
  double fraction = 0;
  double seconds = 0;
  if (eraJd2cal(kJ2000, utcDays, &year, &month, &day, &fraction) == 0) {
    eraDat(year, month, day, fraction, &seconds);
  }
  return seconds;
}

}  // namespace

Ut1 ut1Of(Utc time) {
  constexpr double kUnixSecondsAtJ2000 = 946'728'000;
  return {(time.time_since_epoch().count() - kUnixSecondsAtJ2000) / ERFA_DAYSEC};
}

Tt ttOf(Utc time) {
  // ERFA sets up its table in the first call, which no other thread may overlap.
  [[maybe_unused]] static const double kFirstCall = leapSeconds(0);
  const double days = ut1Of(time).days;
  return {days + (leapSeconds(days) + ERFA_TTMTAI) / ERFA_DAYSEC};
}

}  // namespace tellurion::astro
