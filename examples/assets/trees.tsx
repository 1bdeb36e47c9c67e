<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="trees" tilewidth="48" tileheight="80" tilecount="14" columns="7" objectalignment="bottom">
 <tileoffset x="0" y="7" />
 <properties>
  <property name="normals" type="file" value="trees-normals.png" />
 </properties>
 <image source="trees.png" width="336" height="160" />
 <tile id="0">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup>
   <object type="wall" x="19" y="67" width="10" height="6" />
  </objectgroup>
 </tile>
</tileset>
