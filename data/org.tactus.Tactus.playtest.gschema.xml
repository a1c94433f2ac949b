<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<schemalist gettext-domain="tactus">
  <schema id="org.tactus.Tactus.playtest" path="/org/tactus/Tactus/playtest/">
    <key name="scroll-speed" type="d">
      <range min="1" max="20"/>
      <default>6</default>
      <summary>Scroll Speed</summary>
    </key>
    <key name="scroll-up" type="b">
      <default>false</default>
      <summary>Scroll Upward</summary>
    </key>
    <key name="mirror" type="b">
      <default>false</default>
      <summary>Mirror Lanes</summary>
    </key>
    <key name="run-up" type="d">
      <range min="0" max="10"/>
      <default>2</default>
      <summary>Run-Up in Seconds</summary>
    </key>
    <!-- Hardware keycodes from the left, for each number of lanes that has been rebound. -->
    <key name="lane-keys" type="aau">
      <default>[]</default>
      <summary>Lane Keys</summary>
    </key>
  </schema>
</schemalist>
