#include "live/feed_set.h"
