<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pounce">
    <comment>Pounce puzzle pack</comment>
    <sub-class-of type="text/plain"/>
    <icon name="pounce"/>
    <glob pattern="*.ron" weight="40"/>
    <magic priority="60">
      <match type="string" offset="0" value="(\n    version: ">
        <match type="string" offset="16:2000" value="    puzzles: ["/>
      </match>
    </magic>
  </mime-type>
</mime-info>
