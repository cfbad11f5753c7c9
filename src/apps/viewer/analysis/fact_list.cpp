#include "apps/viewer/analysis/fact_list.h"

#include <QEvent>
#include <QRegularExpression>

#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/theme.h"
#include "engine/analysis/chart_colours.h"

namespace tellurion::viewer {
namespace {

QString escaped(const std::string& text) {
  return QString::fromStdString(text).toHtmlEscaped();
}

QString inColour(Rgba colour, const QString& html) {
  return "<span style='color:" + escaped(colourText(colour)) + "'>" + html + "</span>";
}

}  // namespace

FactList::FactList(const QString& name) {
  setObjectName(name);
  setTextFormat(Qt::RichText);
  setTextInteractionFlags(Qt::TextSelectableByMouse);
  setAlignment(Qt::AlignTop);
  setWordWrap(true);
  setMinimumWidth(1);
}

void FactList::present(Facts facts) {
  facts_ = std::move(facts);
  write();
}

void FactList::changeEvent(QEvent* event) {
  QLabel::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) write();
}

void FactList::write() {
  const ChartColours& colours = theme::isLight() ? kLightChart : kDarkChart;
  QString html = "<b>" + inColour(colours.of(facts_.tone), escaped(facts_.verdict)) +
                 (facts_.verdict.empty() ? "" : "&ensp;") + escaped(facts_.title) +
                 "</b><table style='margin-top:3px' cellspacing='0'>";
  for (const auto& [name, value] : facts_.rows) {
    html += "<tr><td style='padding-right:10px'>" + inColour(colours.quiet, escaped(name)) +
            "</td><td>" + escaped(value) + "</td></tr>";
  }
  html += facts_.key.empty() ? "</table>" : "</table><p style='margin:4px 0'>";
  for (const ResultKey::Entry& entry : facts_.key) {
    if (entry.colour.a == 0) continue;
    html += inColour(entry.hatched ? colours.quiet : entry.colour, entry.hatched ? "▨" : "■") +
            "&nbsp;" + escaped(entry.label).replace(' ', "&nbsp;") + "&nbsp;&nbsp; ";
  }
  // A file's folder would fill the little room there is.
  const QString smallPrint = escaped(facts_.smallPrint).remove(QRegularExpression("(?<= )/[^,]*/"));
  setText(html + "<p style='margin:2px 0'><small>" + inColour(colours.quiet, smallPrint));
}

}  // namespace tellurion::viewer
