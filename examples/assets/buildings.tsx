<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="buildings" tilewidth="112" tileheight="112" tilecount="36" columns="6" objectalignment="bottom">
 <tileoffset x="0" y="6" />
 <properties>
  <property name="normals" type="file" value="buildings-normals.png" />
 </properties>
 <image source="buildings.png" width="672" height="672" />
 <tile id="0">
  <objectgroup>
   <object type="wall" x="16" y="76" width="80" height="30" />
   <object type="window" x="56" y="100">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup>
   <object type="wall" x="26" y="76" width="60" height="30" />
   <object type="window" x="56" y="100">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup>
   <object type="wall" x="26" y="76" width="60" height="30" />
   <object type="window" x="56" y="100">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup>
   <object type="wall" x="24" y="76" width="64" height="30" />
   <object type="window" x="56" y="100">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup>
   <object type="wall" x="23" y="76" width="66" height="30" />
   <object type="window" x="56" y="100">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup>
   <object type="wall" x="25" y="76" width="62" height="30" />
   <object type="window" x="56" y="100">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup>
   <object type="wall" x="40" y="90" width="32" height="16" />
   <object type="beacon" x="56" y="28">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="800" />
   <frame tileid="8" duration="800" />
  </animation>
 </tile>
 <tile id="9">
  <objectgroup>
   <object type="wall" x="36" y="86" width="40" height="20" />
   <object type="window" x="56" y="100">
    <point />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="9" duration="140" />
   <frame tileid="10" duration="140" />
   <frame tileid="11" duration="140" />
   <frame tileid="12" duration="140" />
   <frame tileid="13" duration="140" />
   <frame tileid="14" duration="140" />
   <frame tileid="15" duration="140" />
   <frame tileid="16" duration="140" />
   <frame tileid="17" duration="140" />
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="140" />
   <frame tileid="24" duration="140" />
   <frame tileid="25" duration="140" />
   <frame tileid="26" duration="140" />
   <frame tileid="27" duration="140" />
   <frame tileid="28" duration="140" />
   <frame tileid="29" duration="140" />
   <frame tileid="24" duration="140" />
   <frame tileid="24" duration="140" />
  </animation>
 </tile>
</tileset>
