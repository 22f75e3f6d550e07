<author lang="es">
	<documents>
		<document><![CDATA[Vaya partidazo del Atleti, tío, estoy contento]]></document>
		<document><![CDATA[El Cercanías de Madrid vuelve a llegar tarde, menudo cachondeo]]></document>
		<document><![CDATA[¿Habéis visto lo que cuesta un piso en Valencia?]]></document>
	</documents>
</author>
