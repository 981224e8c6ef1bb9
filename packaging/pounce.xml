<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pounce">
    <comment>Pounce puzzle pack</comment>
    <sub-class-of type="text/plain"/>
    <icon name="pounce"/>
    <!-- There is no glob: as the only one for *.ron, it would claim every program's file, whatever is in it. -->
    <magic priority="60">
      <match type="string" offset="0" value="(\n    version: ">
        <match type="string" offset="16:2000" value="    puzzles: ["/>
      </match>
    </magic>
  </mime-type>
</mime-info>
