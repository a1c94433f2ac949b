<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<schemalist gettext-domain="tactus">
  <schema id="org.tactus.Tactus.sync" path="/org/tactus/Tactus/sync/">
    <key name="show-onsets" type="b">
      <default>true</default>
      <summary>Onsets</summary>
    </key>
    <key name="snap-to-onsets" type="b">
      <default>false</default>
      <summary>Snap to Onsets</summary>
    </key>
  </schema>
</schemalist>
