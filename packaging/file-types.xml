<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tellurion-scene">
    <comment>Tellurion scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="tellurion"/>
    <glob pattern="*.tellurion"/>
  </mime-type>
  <mime-type type="application/x-tellurion-bundle">
    <comment>Tellurion bundle</comment>
    <sub-class-of type="application/zip"/>
    <icon name="tellurion"/>
    <glob pattern="*.tellurionz"/>
  </mime-type>
  <mime-type type="application/x-tellurion-pack">
    <comment>Tellurion map pack</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="tellurion"/>
    <!-- Git and Java use the extension too, so SQLite's application id decides. -->
    <glob pattern="*.pack"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="TELP"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-tellurion-recording">
    <comment>Tellurion recording</comment>
    <icon name="tellurion"/>
    <glob pattern="*.tellurec"/>
  </mime-type>
</mime-info>
