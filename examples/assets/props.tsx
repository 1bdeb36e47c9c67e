<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="48" tileheight="48" tilecount="48" columns="8" objectalignment="bottom">
 <tileoffset x="0" y="4" />
 <properties>
  <property name="normals" type="file" value="props-normals.png" />
 </properties>
 <image source="props.png" width="384" height="288" />
 <tile id="0">
  <objectgroup>
   <object type="wall" x="19" y="38" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup>
   <object type="wall" x="18" y="38" width="12" height="6" />
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup>
   <object type="wall" x="21" y="40" width="6" height="4" />
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup>
   <object type="wall" x="15" y="38" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup>
   <object type="wall" x="22" y="40" width="4" height="4" />
   <object type="lamp" x="24" y="24">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup>
   <object type="wall" x="20" y="40" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup>
   <object type="wall" x="22" y="40" width="4" height="4" />
  </objectgroup>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="240" />
   <frame tileid="7" duration="240" />
   <frame tileid="7" duration="240" />
   <frame tileid="8" duration="240" />
   <frame tileid="7" duration="240" />
   <frame tileid="8" duration="240" />
  </animation>
 </tile>
 <tile id="9">
  <animation>
   <frame tileid="9" duration="310" />
   <frame tileid="10" duration="310" />
   <frame tileid="10" duration="310" />
   <frame tileid="10" duration="310" />
   <frame tileid="10" duration="310" />
  </animation>
 </tile>
 <tile id="11">
  <objectgroup>
   <object type="wall" x="15" y="38" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup>
   <object type="wall" x="15" y="38" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup>
   <object type="wall" x="15" y="38" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="14">
  <objectgroup>
   <object type="wall" x="15" y="38" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="15">
  <objectgroup>
   <object type="wall" x="15" y="38" width="18" height="6" />
  </objectgroup>
 </tile>
 <tile id="16">
  <objectgroup>
   <object type="wall" x="17" y="38" width="14" height="6" />
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup>
   <object type="wall" x="17" y="38" width="14" height="6" />
  </objectgroup>
 </tile>
 <tile id="20">
  <objectgroup>
   <object type="wall" x="8" y="30" width="32" height="14" />
  </objectgroup>
 </tile>
 <tile id="21">
  <objectgroup>
   <object type="wall" x="8" y="30" width="32" height="14" />
  </objectgroup>
 </tile>
 <tile id="22">
  <objectgroup>
   <object type="wall" x="14" y="36" width="20" height="8" />
  </objectgroup>
 </tile>
 <tile id="23">
  <objectgroup>
   <object type="wall" x="6" y="24" width="36" height="20" />
  </objectgroup>
  <animation>
   <frame tileid="23" duration="130" />
   <frame tileid="24" duration="130" />
   <frame tileid="25" duration="130" />
   <frame tileid="26" duration="130" />
  </animation>
 </tile>
 <tile id="27">
  <animation>
   <frame tileid="27" duration="650" />
   <frame tileid="28" duration="650" />
  </animation>
 </tile>
 <tile id="29">
  <animation>
   <frame tileid="29" duration="1300" />
   <frame tileid="30" duration="1300" />
  </animation>
 </tile>
 <tile id="31">
  <animation>
   <frame tileid="31" duration="700" />
   <frame tileid="32" duration="700" />
   <frame tileid="31" duration="700" />
   <frame tileid="33" duration="700" />
  </animation>
 </tile>
 <tile id="34">
  <animation>
   <frame tileid="34" duration="150" />
   <frame tileid="35" duration="150" />
   <frame tileid="36" duration="150" />
   <frame tileid="37" duration="150" />
   <frame tileid="38" duration="150" />
   <frame tileid="39" duration="150" />
  </animation>
 </tile>
</tileset>
