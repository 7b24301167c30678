<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-garrison">
    <comment>Garrison layout</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="garrison"/>
    <glob pattern="*.garrison"/>
  </mime-type>
</mime-info>
