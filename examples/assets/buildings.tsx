<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="buildings" tilewidth="112" tileheight="112" tilecount="18" columns="6" objectalignment="bottom">
 <tileoffset x="0" y="6" />
 <image source="buildings.png" width="672" height="336" />
 <tile id="7">
  <animation>
   <frame tileid="7" duration="800" />
   <frame tileid="8" duration="800" />
  </animation>
 </tile>
 <tile id="9">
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
</tileset>
