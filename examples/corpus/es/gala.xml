<author lang="es">
	<documents>
		<document><![CDATA[Estoy cansada, pero qué bien lo hemos pasado en Sevilla 😍]]></document>
		<document><![CDATA[¿Os apetece un café en Malasaña esta tarde, chicas?]]></document>
		<document><![CDATA[Vale, me quedo dormida en el metro de Madrid otra vez]]></document>
	</documents>
</author>
